#include "sampler/tiles/footprint.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace dartfield::detail {
namespace {

using Cells = std::array<Range<std::int64_t>, 2>;

Range<std::int64_t> hull(Range<std::int64_t> a, Range<std::int64_t> b) {
    return {std::min(a.begin, b.begin), std::max(a.end, b.end)};
}

double area_of(const Cells& cells) {
    return static_cast<double>(cells[0].size()) * static_cast<double>(cells[1].size());
}

/// A rectangle for each row of squares in each stripe, in output order.
std::map<std::array<std::int64_t, 2>, Cells> rows_of(const Footprint& footprint,
                                                     const Lattice& lattice) {
    std::map<std::array<std::int64_t, 2>, Cells> rows;
    for (const auto& square : footprint) {
        Cells cells;
        for (int axis = 0; axis < 2; ++axis) {
            const Range<std::int64_t> all = lattice.axes[axis].cells;
            const std::int64_t first = all.begin + square[axis] * footprint_side;
            cells[axis] = Range<std::int64_t>{first, first + footprint_side}.within(all);
        }
        if (area_of(cells) == 0) continue;
        const std::int64_t stripe = square[0] * footprint_side / stripe_width;
        Cells& row = rows.try_emplace({stripe, square[1]}, cells).first->second;
        row[0] = hull(row[0], cells[0]);
    }
    return rows;
}

}  // namespace

std::vector<Batch> batches_over(const Footprint& footprint, const Lattice& lattice, int max_cells,
                                int free_cells) {
    std::vector<Batch> batches;
    const auto cut_up = [&](const Cells& cells) {
        for (Batches some(cells, max_cells); const std::optional<Batch> batch = some.next();) {
            batches.push_back(*batch);
        }
    };
    Cells run{};
    double needed = 0;
    std::int64_t last_stripe = -1;
    for (const auto& [place, row] : rows_of(footprint, lattice)) {
        const Cells joined{hull(run[0], row[0]), hull(run[1], row[1])};
        needed += area_of(row);
        if (std::exchange(last_stripe, place[0]) == place[0] &&
            area_of(joined) <= 2 * needed + free_cells) {
            run = joined;
        } else {
            cut_up(std::exchange(run, row));
            needed = area_of(row);
        }
    }
    cut_up(run);
    return batches;
}

}  // namespace dartfield::detail
