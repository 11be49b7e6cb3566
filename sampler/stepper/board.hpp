// A tile's cells as the stepper keeps them, and what each phase does for one item of a list.
#pragma once

#include <atomic>
#include <cstdint>

#include "sampler/stepper/stepper.hpp"
#include "sampler/tiles/patches.hpp"

namespace dartfield::detail {

/// A cell's state. A point is its round and rank; a bid is the top bit and a rank; all ones is
/// neither. So a lesser word always has the better claim, and taking the minimum is all it needs.
using CellWord = unsigned long long;

DARTFIELD_RULE bool is_covered(const Coverage& coverage, int x, int y) {
#ifdef __CUDA_ARCH__
    return tex2D<std::uint8_t>(coverage.texture, static_cast<float>(x), static_cast<float>(y)) ==
           coverage.mark;
#else
    return coverage.texels[y * coverage.pitch + x] == coverage.mark;
#endif
}

/// Whether the texel that holds a site is covered.
DARTFIELD_RULE bool is_covered(const Coverage& coverage, Place site) {
    const int bit = mask_bit(site.offset);
    return is_covered(coverage, site.x * texels_per_cell + bit % texels_per_cell,
                      site.y * texels_per_cell + bit / texels_per_cell);
}

DARTFIELD_RULE Place child_of(Place parent, int number, int child_side) {
    return {parent.x, parent.y, Pixel::make(0, parent.offset).child(number, child_side).offset()};
}

struct TileOfTask {
    Task task;
    Tile tile;
};

/// A view, for kernels to copy. The cells have an empty border of `tile_border`.
struct Board {
    static constexpr CellWord empty = ~CellWord{0};
    static constexpr CellWord bid_flag = CellWord{1} << 63;

    CellWord* origin;
    int pitch;
    const Line* columns;
    const Line* rows;
    Metric metric;
    int reach;
    /// In the stepper's memory; null unless the task has a region.
    const TileOfTask* place;

    [[nodiscard]] DARTFIELD_RULE CellWord& word(int x, int y) const {
        return origin[y * pitch + x];
    }

    /// The round that a cell's point was kept in, or a larger number if it has none.
    [[nodiscard]] DARTFIELD_RULE int round_at(int x, int y) const {
        return static_cast<int>(word(x, y) >> rank_bits);
    }
    [[nodiscard]] DARTFIELD_RULE Rank rank_at(int x, int y) const {
        return word(x, y) & ((Rank{1} << rank_bits) - 1);
    }
    /// `no_point` unless the cell has a point from before `round`.
    [[nodiscard]] DARTFIELD_RULE Offset point_before(int round, int x, int y) const {
        return round_at(x, y) < round ? offset_of(word(x, y)) : no_point;
    }

    /// A bit for each dart of the pixel that is worth listing.
    [[nodiscard]] DARTFIELD_RULE unsigned darts_of(Round round, Place pixel,
                                                   const Coverage& coverage) const {
        const std::uint64_t key = key_of(round, pixel);
        unsigned darts = 0;
        DARTFIELD_UNROLL
        for (int number = 0; number < max_darts; ++number) {
            const Throw nth = round.nth_throw(number);
            if (!nth.is_made(key)) break;
            const Place site{pixel.x, pixel.y, offset_of(nth.dart(key, pixel.offset))};
            // Only round 1 has texels finer than its pixels, and points to show in them.
            const bool is_culled = round.index() == 1 && is_covered(coverage, site);
            if (!is_culled && meets_domain(site, 1)) darts |= 1U << number;
        }
        return darts;
    }

    [[nodiscard]] DARTFIELD_RULE ListedDart dart(Round round, Place pixel, int number) const {
        const Rank rank = round.nth_throw(number).dart(key_of(round, pixel), pixel.offset);
        return {pixel.x, pixel.y, static_cast<std::uint32_t>(rank),
                static_cast<std::uint16_t>(rank >> 32), false};
    }

    [[nodiscard]] DARTFIELD_RULE bool is_free(ListedDart dart) const {
        bool has_conflict = false;
        visit_points({dart.x, dart.y, offset_of(rank_of(dart))},
                     [&](float dx, float dy) { has_conflict |= metric.clearance(dx, dy) < 0; });
        return !has_conflict;
    }

    DARTFIELD_RULE void bid(ListedDart dart) const { lower(word(dart.x, dart.y), bid_of(dart)); }

    /// Whether no bid around the dart arrives before it. Equal ranks arrive in the order of cells.
    [[nodiscard]] DARTFIELD_RULE bool wins(ListedDart dart) const {
        const CellWord own = bid_of(dart);
        bool is_behind = false;
        visit_cells({dart.x, dart.y, offset_of(rank_of(dart))}, [&](int dx, int dy,
                                                                    CellWord other) {
            const bool is_earlier_cell = dy < 0 || (dy == 0 && dx < 0);
            is_behind |= other >= bid_flag && (other < own || (other == own && is_earlier_cell));
        });
        return !is_behind;
    }

    /// Makes a winner a point, and withdraws a loser's bid.
    DARTFIELD_RULE void end_bid(Round round, ListedDart dart) const {
        const CellWord point = static_cast<CellWord>(round.index()) << rank_bits | rank_of(dart);
        replace(word(dart.x, dart.y), bid_of(dart), dart.has_won ? point : empty);
    }

    /// A bit for each child of the pixel that may have a free site in the domain.
    [[nodiscard]] DARTFIELD_RULE unsigned children_of(Round round, Place pixel,
                                                      const Coverage& coverage) const {
        const int side = round.pixel_side() / 2;
        unsigned open = 0;
        if (round.index() < mask_round) {
            open = open_children(mask_at(coverage, pixel.x, pixel.y), pixel.offset, round.index());
        } else if (!is_covered(coverage, pixel)) {
            open = analytic_children(pixel, side);
        }
        for (int number = 0; number < 4; ++number) {
            if ((open >> number & 1) == 0) continue;
            if (!meets_domain(child_of(pixel, number, side), side)) open &= ~(1U << number);
        }
        return open;
    }

private:
    DARTFIELD_RULE static Rank rank_of(ListedDart dart) {
        return Rank{dart.priority} << 32 | dart.tie_break;
    }
    DARTFIELD_RULE static CellWord bid_of(ListedDart dart) { return bid_flag | rank_of(dart); }

    DARTFIELD_RULE static void lower(CellWord& word, CellWord value) {
#ifdef __CUDA_ARCH__
        atomicMin(&word, value);
#else
        const std::atomic_ref atomic(word);
        for (CellWord seen = atomic.load();
             value < seen && !atomic.compare_exchange_weak(seen, value);) {
        }
#endif
    }

    DARTFIELD_RULE static void replace(CellWord& word, CellWord expected, CellWord value) {
#ifdef __CUDA_ARCH__
        atomicCAS(&word, expected, value);
#else
        std::atomic_ref(word).compare_exchange_strong(expected, value);
#endif
    }

    DARTFIELD_RULE static unsigned mask_at(const Coverage& coverage, int x, int y) {
        unsigned mask = 0;
        DARTFIELD_UNROLL
        for (int bit = 0; bit < texels_per_cell * texels_per_cell; ++bit) {
            const bool is_open = !is_covered(coverage, x * texels_per_cell + bit % texels_per_cell,
                                             y * texels_per_cell + bit / texels_per_cell);
            mask |= unsigned{is_open} << bit;
        }
        return mask;
    }

    [[nodiscard]] DARTFIELD_RULE unsigned analytic_children(Place pixel, int side) const {
        const CoverTest test(metric, side);
        unsigned open = 0xf;
        visit_points({pixel.x, pixel.y, test.centre(pixel.offset)}, [&](float dx, float dy) {
            const auto clearances = test.clearances(dx, dy);
            for (int number = 0; number < 4; ++number)
                open &= ~(unsigned{clearances[number] < 0} << number);
        });
        return open;
    }

    [[nodiscard]] DARTFIELD_RULE std::uint64_t key_of(Round round, Place pixel) const {
        return round.pixel_key(columns[pixel.x].key + rows[pixel.y].key, pixel.offset);
    }

    [[nodiscard]] DARTFIELD_RULE bool meets_domain(Place corner, int side) const {
        return square_meets_domain(columns[corner.x], rows[corner.y], corner.offset, side) &&
               (place == nullptr || meets_region(corner, side));
    }

    [[nodiscard]] DARTFIELD_LONG_RULE bool meets_region(Place corner, int side) const {
        return fit_of_square(place->task, place->tile, corner.x, corner.y, corner.offset, side,
                             {}) != Fit::outside;
    }

    /// Calls `action(dx, dy, word)` for each cell of the site's neighbourhood.
    template <typename Action>
    DARTFIELD_RULE void visit_cells(Place site, Action action) const {
        const int start_x = neighbourhood_start(offset_x(site.offset), reach);
        const int start_y = neighbourhood_start(offset_y(site.offset), reach);
        for (int dy = start_y; dy < start_y + 2 * reach; ++dy) {
            for (int dx = start_x; dx < start_x + 2 * reach; ++dx)
                action(dx, dy, word(site.x + dx, site.y + dy));
        }
    }

    /// Gives `action` the vectors from the site to the points around it.
    template <typename Action>
    DARTFIELD_RULE void visit_points(Place site, Action action) const {
        visit_cells(site, [&](int dx, int dy, CellWord other) {
            // Moving an empty cell far away is quicker than a branch on it.
            const int away = other >= bid_flag ? 16 : 0;
            const Offset point = offset_of(other);
            action(
                static_cast<float>((dx + away) * sites_per_cell + offset_x(point) -
                                   offset_x(site.offset)),
                static_cast<float>(dy * sites_per_cell + offset_y(point) - offset_y(site.offset)));
        });
    }
};

}  // namespace dartfield::detail
