#include "sampler/tiles/tiling.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>

#include "dartfield/error.hpp"

namespace dartfield::detail {
namespace {

/// Even half of this is two rims wide, so a cell is in at most one foreign rim on each axis.
constexpr int min_core = 12;

/// As few tiles of at most `max_size` cells as will cover the axis, all about the same size.
AxisTiling cut_axis(int window_size, int halo, int max_size) {
    if (window_size <= max_size) return {window_size, halo, window_size, 1};
    const int inner = window_size - 2 * halo;
    const int count = divide_up(inner, max_size - 2 * halo);
    return {window_size, halo, divide_up(inner, count) + 2 * halo, count};
}

}  // namespace

Tiling plan_tiling(std::array<int, 2> window_size, int halo, const TileLimits& limits) {
    const auto [width, height] = window_size;
    const int min_size = 2 * halo + min_core;
    const int workers =
        std::int64_t{width} * height < limits.least_shared_cells ? 1 : limits.workers;
    Tiling best{};
    std::int64_t best_time = std::numeric_limits<std::int64_t>::max();

    for (int max_width = std::min(width, limits.max_side);
         max_width >= std::min(width, min_size);) {
        const AxisTiling columns = cut_axis(width, halo, max_width);
        max_width = columns.tile_size - 1;
        const int fitting_rows =
            limits.max_cells / (columns.tile_size + 2 * tile_border) - 2 * tile_border;
        const int max_height = std::min(fitting_rows, limits.max_side);
        if (max_height < std::min(height, min_size)) continue;

        AxisTiling rows = cut_axis(height, halo, max_height);
        const int waves = divide_up(columns.count * rows.count, workers);
        // Workers that would idle in the last wave may as well make every tile smaller.
        const int affordable_rows = waves * workers / columns.count;
        const int least_height = divide_up(height - 2 * halo, affordable_rows) + 2 * halo;
        rows = cut_axis(height, halo, std::max(least_height, min_size));

        const std::int64_t time =
            std::int64_t{waves} * (columns.tile_size * rows.tile_size + limits.fixed_cost);
        if (time < best_time) {
            best_time = time;
            best = {columns, rows};
        }
    }
    if (best[0].count == 0) {
        throw Error("no tile can hold a halo of " + std::to_string(halo) +
                    " cells: use the cpu backend, or another seed");
    }
    return best;
}

}  // namespace dartfield::detail
