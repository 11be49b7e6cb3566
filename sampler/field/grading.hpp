// Turns a density map into a field that dart throwing can follow, and says which points to keep.
//
// Beside a step in radius, any conflict rule leaves a ridge and a moat. So the radius is graded: it
// is lowered until it rises only gently away from dense places. That makes too many points on the
// sparse side, and each is then kept with the chance that brings the density back to the map's.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "sampler/field/field.hpp"
#include "sampler/pattern/lattice.hpp"

namespace dartfield::detail {

/// A density map, and the grid of blocks that it is graded on. Detail that is finer than half the
/// least radius is averaged, and a coarse map's texels are cut up so that its steps stay sharp.
struct Grading {
    Intensity density;
    Stretch blocks;

    /// `points` is about how many there will be, and `unit` the least radius.
    static Grading plan(const Intensity& density, const Box2& box, double unit, double points) {
        const std::array<int, 2> texels = density.texels.stretch.size;
        const std::array sides{box.high[0] - box.low[0], box.high[1] - box.low[1]};
        const auto finest = [&](int axis) {
            return std::clamp(std::ceil(2 * sides[axis] / unit), 1.0, 0x1p30);
        };
        std::array<int, 2> counts{};
        for (int axis = 0; axis < 2; ++axis)
            counts[axis] = static_cast<int>(std::min<double>(finest(axis), texels[axis]));
        // A few blocks a point, so that the cost follows the points whatever the radii.
        const double budget = 2 * std::min(points, 1e8) + 1024;
        for (int axis = 0; axis < 2; ++axis) {
            const double square = std::sqrt(budget * (sides[axis] / sides[1 - axis]));
            const double cuts = std::ceil(
                std::min({finest(axis), square, 2 * budget / counts[1 - axis]}) / texels[axis]);
            if (cuts > 1) counts[axis] = static_cast<int>(cuts) * texels[axis];
        }
        return {density, Stretch::over(box, counts[0], counts[1])};
    }

    /// The intensities of a block, leaving out the zeros: no point may be put on those.
    struct Mix {
        double mean;
        double most;
    };

    [[nodiscard]] DARTFIELD_RULE Mix mix(int x, int y) const {
        const Range<int> columns = texels_of(0, x);
        const Range<int> rows = texels_of(1, y);
        if (columns.size() == 1 && rows.size() == 1) {
            const double only = density.of(density.texels.at(columns.begin, rows.begin));
            return {only, only};
        }
        double mass = 0;
        double area = 0;
        double most = 0;
        for (int row = rows.begin; row < rows.end; ++row) {
            const double height = overlap(1, y, row);
            for (int column = columns.begin; column < columns.end; ++column) {
                const double value = density.texels.at(column, row);
                const double weight = value > 0 ? height * overlap(0, x, column) : 0;
                mass += weight * value;
                area += weight;
                most = std::max(most, value);
            }
        }
        return {area > 0 ? density.of(mass / area) : 0, density.of(most)};
    }

    /// The chance that a point of this size is kept. It follows the texel under the point as far as
    /// a chance can, and otherwise the block, whose sum it always keeps.
    [[nodiscard]] DARTFIELD_RULE double chance(Point2<double> point, double size) const {
        const double own = density.of(density.texels.at(point));
        if (own == 0) return 0;
        if (blocks.size[0] >= density.texels.width() && blocks.size[1] >= density.texels.height()) {
            return own * size * size;
        }
        const double thrown = 1 / (size * size);
        const auto [mean, most] = mix(blocks.texel(0, point[0]), blocks.texel(1, point[1]));
        const bool is_flattened = most > thrown && most > mean;
        const double contrast = is_flattened ? std::max(thrown - mean, 0.0) / (most - mean) : 1;
        return (mean + contrast * (own - mean)) / thrown;
    }

private:
    [[nodiscard]] DARTFIELD_RULE Range<int> texels_of(int axis, int block) const {
        const std::int64_t texels = density.texels.stretch.size[axis];
        const int count = blocks.size[axis];
        if (count >= texels) {
            const int only = count == texels ? block : block / (count / static_cast<int>(texels));
            return {only, only + 1};
        }
        return {static_cast<int>(block * texels / count),
                static_cast<int>(((block + 1) * texels + count - 1) / count)};
    }

    [[nodiscard]] DARTFIELD_RULE double overlap(int axis, int block, int texel) const {
        const std::int64_t texels = density.texels.stretch.size[axis];
        const std::int64_t count = blocks.size[axis];
        return static_cast<double>(std::min((block + 1) * texels, (texel + 1) * count) -
                                   std::max(block * texels, texel * count));
    }
};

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
    const int width = grading.blocks.size[0];
    const int height = grading.blocks.size[1];
    const Texels& texels = grading.density.texels;
    const Array<float> means(executor, static_cast<std::size_t>(width) * height);
    for_each_place(
        executor, width, height,
        [=, out = means.data()] DARTFIELD_KERNEL(int x, int y) {
            out[static_cast<std::size_t>(y) * width + x] =
                static_cast<float>(grading.mix(x, y).mean);
        },
        std::max(texels.width() / width, 1) * std::max(texels.height() / height, 1));

    Array<float> corners(executor, static_cast<std::size_t>(width + 1) * (height + 1));
    for_each_place(executor, width + 1, height + 1,
                   [=, all = means.data(), out = corners.data()] DARTFIELD_KERNEL(int x, int y) {
                       // Past the rim lies the far side of a periodic box, and nothing new of a
                       // hard one.
                       const auto block = [&](int at, int count) {
                           if (at >= 0 && at < count) return at;
                           return (at < 0) == is_periodic ? count - 1 : 0;
                       };
                       const auto densest_in = [&](std::size_t row) {
                           return std::max(all[row * width + block(x - 1, width)],
                                           all[row * width + block(x, width)]);
                       };
                       const float densest =
                           std::max(densest_in(block(y - 1, height)), densest_in(block(y, height)));
                       out[static_cast<std::size_t>(y) * (width + 1) + x] =
                           std::min(1 / sqrtf(densest), most_size);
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
