#include "tests/sampler/reference.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

namespace dartfield::test {
namespace {

using detail::Lattice;
using detail::Offset;
using detail::Range;
using detail::Round;
using detail::Site;
using detail::site_bits;
using detail::sites_per_cell;

Offset offset_in_cell(const Site& site) {
    return detail::make_offset(static_cast<int>(site[0] & (sites_per_cell - 1)),
                               static_cast<int>(site[1] & (sites_per_cell - 1)));
}

/// The points so far. A periodic box really wraps; an open one is cut from a much larger area.
class Board {
public:
    explicit Board(const Lattice& lattice) : lattice_(lattice) {
        const int margin = lattice.boundary == Boundary::open ? 32 : 0;
        for (int axis = 0; axis < 2; ++axis)
            cells_[axis] = lattice.axes[axis].cells.widened(margin);
        points_.resize(cells_[0].size() * cells_[1].size());
    }

    std::vector<Site> cell_corners() const {
        std::vector<Site> corners;
        for (std::int64_t y = cells_[1].begin; y < cells_[1].end; ++y) {
            for (std::int64_t x = cells_[0].begin; x < cells_[0].end; ++x) {
                corners.push_back({x * sites_per_cell, y * sites_per_cell});
            }
        }
        return corners;
    }

    /// Whether any site of the square is in the box.
    bool meets_box(const Site& corner, int side) const {
        const auto meets = [&](int axis) {
            const Range<std::int64_t> square{corner[axis], corner[axis] + side};
            return square.within(lattice_.axes[axis].sites).size() > 0;
        };
        return meets(0) && meets(1);
    }

    bool meets_domain(const Site& corner, int side) const {
        return lattice_.boundary == Boundary::open || meets_box(corner, side);
    }

    /// Whether one point conflicts with all four corner sites of the square.
    bool is_covered(const Site& corner, int side) const {
        for (std::int64_t y = (corner[1] >> site_bits) - 3; y <= (corner[1] >> site_bits) + 3;
             ++y) {
            for (std::int64_t x = (corner[0] >> site_bits) - 3; x <= (corner[0] >> site_bits) + 3;
                 ++x) {
                const std::optional<std::size_t> index = index_of(x, y);
                if (!index || !points_[*index]) continue;
                const auto conflicts = [&](int along_x, int along_y) {
                    const Offset point = *points_[*index];
                    const auto dx =
                        x * sites_per_cell + detail::offset_x(point) - corner[0] - along_x;
                    const auto dy =
                        y * sites_per_cell + detail::offset_y(point) - corner[1] - along_y;
                    return lattice_.metric.clearance(static_cast<float>(dx),
                                                     static_cast<float>(dy)) < 0;
                };
                const int last = side - 1;
                if (conflicts(0, 0) && conflicts(last, 0) && conflicts(0, last) &&
                    conflicts(last, last)) {
                    return true;
                }
            }
        }
        return false;
    }

    void keep(const Site& site) {
        points_[*index_of(site[0] >> site_bits, site[1] >> site_bits)] = offset_in_cell(site);
    }

private:
    std::optional<std::size_t> index_of(std::int64_t x, std::int64_t y) const {
        if (lattice_.boundary == Boundary::periodic) {
            x = (x + 3 * cells_[0].end) % cells_[0].end;
            y = (y + 3 * cells_[1].end) % cells_[1].end;
        }
        if (!cells_[0].contains(x) || !cells_[1].contains(y)) return std::nullopt;
        return (y - cells_[1].begin) * cells_[0].size() + (x - cells_[0].begin);
    }

    const Lattice& lattice_;
    std::array<Range<std::int64_t>, 2> cells_;
    std::vector<std::optional<Offset>> points_;
};

/// In order of arrival: by rank, and then by cell.
std::vector<Site> darts_of(const std::vector<Site>& pixels, const Round& round,
                           std::uint64_t seed) {
    std::vector<std::tuple<detail::Rank, std::int64_t, std::int64_t>> darts;
    for (const Site& pixel : pixels) {
        const std::int64_t x = pixel[0] >> site_bits;
        const std::int64_t y = pixel[1] >> site_bits;
        const std::uint64_t cell_key = detail::line_key(seed, 0, x) + detail::line_key(seed, 1, y);
        const Offset corner = offset_in_cell(pixel);
        const std::uint64_t key = round.pixel_key(cell_key, corner);
        for (int number = 0; number < detail::max_darts; ++number) {
            const detail::Throw nth = round.nth_throw(number);
            if (nth.is_made(key)) darts.emplace_back(nth.dart(key, corner), y, x);
        }
    }
    std::ranges::sort(darts);
    std::vector<Site> sites;
    sites.reserve(darts.size());
    for (const auto& [rank, y, x] : darts) {
        const Offset offset = detail::offset_of(rank);
        sites.push_back({x * sites_per_cell + detail::offset_x(offset),
                         y * sites_per_cell + detail::offset_y(offset)});
    }
    return sites;
}

std::vector<Site> children_of(const std::vector<Site>& pixels, int side) {
    std::vector<Site> children;
    for (const auto [x, y] : pixels) {
        children.insert(children.end(),
                        {{x, y}, {x + side, y}, {x, y + side}, {x + side, y + side}});
    }
    return children;
}

}  // namespace

std::vector<Site> throw_one_at_a_time(const Lattice& lattice, Skipping skipping) {
    Board board(lattice);
    std::vector<Site> kept;
    std::vector<Site> pixels = board.cell_corners();
    for (int index = 0; index <= lattice.last_round; ++index) {
        const Round round(index, lattice.last_round);
        const int side = round.pixel_side();
        if (index > 0) pixels = children_of(pixels, side);
        if (skipping == Skipping::covered_pixels) {
            std::erase_if(pixels, [&](const Site& pixel) {
                return !board.meets_domain(pixel, side) || board.is_covered(pixel, side);
            });
        }
        for (const Site& dart : darts_of(pixels, round, lattice.seed)) {
            if (!board.meets_domain(dart, 1) || board.is_covered(dart, 1)) continue;
            board.keep(dart);
            if (board.meets_box(dart, 1)) kept.push_back(dart);
        }
    }
    return kept;
}

void sort_into_output_order(std::vector<Site>& sites, const Lattice& lattice) {
    std::ranges::sort(sites, {}, [&](const Site& site) {
        const std::int64_t column = (site[0] >> site_bits) - lattice.axes[0].cells.begin;
        return std::tuple(column / 8192, site[1] >> site_bits, column);
    });
}

}  // namespace dartfield::test
