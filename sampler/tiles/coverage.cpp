#include "sampler/tiles/coverage.hpp"

#include <algorithm>

namespace dartfield::detail {
namespace {

// Lengths here are in steps: the precision to which a stamp knows its point.
constexpr int steps_per_cell = 1 << stamp_bits;
constexpr int steps_per_pixel = steps_per_cell >> mask_round;
constexpr int sites_per_step = sites_per_cell / steps_per_cell;
constexpr int pixels_per_side = 16;

/// For each pixel along one axis of the stamp: more than the distance from any site of the
/// point's step to any site of that pixel.
std::array<int, pixels_per_side> furthest_distances(int step) {
    std::array<int, pixels_per_side> distances{};
    int pixel_start = stamp_start(step * sites_per_step) * steps_per_cell;
    for (int& distance : distances) {
        distance = std::max(pixel_start + steps_per_pixel - step, step + 1 - pixel_start);
        pixel_start += steps_per_pixel;
    }
    return distances;
}

Stamp make_stamp(int step_x, int step_y) {
    const auto along_x = furthest_distances(step_x);
    const auto along_y = furthest_distances(step_y);
    Stamp stamp{};
    for (int y = 0; y < pixels_per_side; ++y) {
        for (int x = 0; x < pixels_per_side; ++x) {
            const bool is_open = along_x[x] * along_x[x] + along_y[y] * along_y[y] >
                                 2 * steps_per_cell * steps_per_cell;
            stamp.rows[y / 4] |= std::uint64_t{is_open} << (x / 4 * 16 + y % 4 * 4 + x % 4);
        }
    }
    // A cell holds one point, so rounding need not leave any of the point's own cell open.
    const int own_x = -stamp_start(step_x * sites_per_step);
    const int own_y = -stamp_start(step_y * sites_per_step);
    stamp.rows[own_y] &= ~(std::uint64_t{all_open} << 16 * own_x);
    return stamp;
}

}  // namespace

const StampTable& stamp_table() {
    static const StampTable table = [] {
        StampTable stamps{};
        for (int y = 0; y < steps_per_cell; ++y) {
            for (int x = 0; x < steps_per_cell; ++x) {
                const Offset offset = make_offset(x * sites_per_step, y * sites_per_step);
                stamps[stamp_index(offset)] = make_stamp(x, y);
            }
        }
        return stamps;
    }();
    return table;
}

}  // namespace dartfield::detail
