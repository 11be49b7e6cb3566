// Turns a density map into a field that dart throwing can follow.
//
// Beside a step in radius, any conflict rule leaves a ridge and a moat. So the radius is graded: it
// is lowered until it rises only gently away from dense places. That makes too many points on the
// sparse side, and each is then kept with the chance that brings the density back to the map's.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "sampler/field/density_blocks.hpp"
#include "sampler/field/field.hpp"

namespace dartfield::detail {

/// Some lines of values, side by side.
struct Lines {
    float* first;
    int count;
    int length;
    /// From one value of a line to its next, and from one line to the next.
    std::ptrdiff_t step;
    std::ptrdiff_t gap;

    /// Lowers values until none exceeds its neighbour along the line by more than `rise`. In a loop
    /// the two ends are one place, and a second lap carries each value past it.
    DARTFIELD_RULE void limit(float rise, bool is_loop) const {
        float* const last = first + (length - 1) * step;
        for (int direction = 1; direction >= -1; direction -= 2) {
            float* const start = direction > 0 ? first : last;
            for (int lap = 0; lap < (is_loop ? 2 : 1); ++lap) {
                if (lap > 0) lower(start, direction > 0 ? last : first, 0);
                sweep(start, direction * step, rise);
            }
        }
    }

private:
    DARTFIELD_RULE void lower(float* values, const float* neighbours, float rise) const {
        for (int line = 0; line < count; ++line) {
            values[line * gap] = std::min(values[line * gap], neighbours[line * gap] + rise);
        }
    }

    DARTFIELD_RULE void sweep(float* values, std::ptrdiff_t stride, float rise) const {
        int done = 1;
        if (count == 1) {
            // A lone line is all latency, so it loads a group of values before it stores any.
            constexpr int group = 16;
            for (float carried = *values; done + group <= length; done += group) {
                std::array<float, group> ahead{};
                DARTFIELD_UNROLL
                for (int index = 0; index < group; ++index)
                    ahead[index] = values[(done + index) * stride];
                DARTFIELD_UNROLL
                for (int index = 0; index < group; ++index) {
                    carried = std::min(ahead[index], carried + rise);
                    values[(done + index) * stride] = carried;
                }
            }
        }
        for (; done < length; ++done)
            lower(values + done * stride, values + (done - 1) * stride, rise);
    }
};

/// The size that each corner of the blocks needs for the densest block that it touches.
template <typename Executor>
Array<float> corner_sizes(Executor& executor, const Grading& grading, float most_size,
                          bool is_periodic) {
    const Array<float> intensities = block_intensities(executor, grading, is_periodic);
    const BlockValues view{intensities.data(), grading.blocks.size, is_periodic};
    const int width = view.size[0] + 1;
    Array<float> corners(executor, static_cast<std::size_t>(width) * (view.size[1] + 1));
    for_each_place(executor, width, view.size[1] + 1,
                   [=, out = corners.data()] DARTFIELD_KERNEL(int x, int y) {
                       out[static_cast<std::size_t>(y) * width + x] =
                           std::min(1 / sqrtf(view.most_from(x - 1, y - 1, 2)), most_size);
                   });
    return corners;
}

template <typename Executor>
FieldStorage graded_field(Executor& executor, const Grading& grading, double unit,
                          bool is_periodic) {
    const Stretch& blocks = grading.blocks;
    const std::array<double, 2> block{1 / (unit * blocks.scale[0]), 1 / (unit * blocks.scale[1])};
    const std::array<double, 2> box{block[0] * blocks.size[0], block[1] * blocks.size[1]};
    // No point may conflict with its own image, and one that spans a hard box is alone already.
    const double most = is_periodic ? (1 - 0x1p-22) * std::min(box[0], box[1]) : box[0] + box[1];
    Array<float> corners = corner_sizes(
        executor, grading, static_cast<float>(std::clamp<double>(most, 1, max_size)), is_periodic);

    float* const values = corners.data();
    const int width = blocks.size[0] + 1;
    const int height = blocks.size[1] + 1;
    const auto rise = [&](int axis) {
        return static_cast<float>(std::min<double>(max_slope * block[axis], max_size));
    };
    executor.for_each(
        height,
        [=, rise = rise(0)] DARTFIELD_KERNEL(Index y) {
            Lines{values + std::size_t{y} * width, 1, width, 1, 0}.limit(rise, is_periodic);
        },
        2 * width);
    for_each_band(executor, width, height,
                  [=, rise = rise(1)] DARTFIELD_KERNEL(int begin, int end) {
                      Lines{values + begin, end - begin, height, width, 1}.limit(rise, is_periodic);
                  });
    return make_field(executor, blocks, max_slope / unit, std::move(corners));
}

}  // namespace dartfield::detail
