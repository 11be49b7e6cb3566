// A density map at the scale that points can show: the blocks that it is graded on, what each of
// them asks of the darts, and which points are kept.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "sampler/maps/inspect.hpp"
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

    /// Whether a block can have more than one texel.
    [[nodiscard]] DARTFIELD_RULE bool is_averaged() const {
        return blocks.size[0] < density.texels.width() || blocks.size[1] < density.texels.height();
    }

    /// The intensities of a block, leaving out the zeros: no point may be put on those.
    struct Mix {
        double mean;
        double most;
    };

    [[nodiscard]] DARTFIELD_RULE Mix mix_in(int x, int y) const {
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
        if (!is_averaged()) return own * size * size;
        const double thrown = 1 / (size * size);
        const auto [mean, most] = mix_in(blocks.texel(0, point[0]), blocks.texel(1, point[1]));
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

/// A value for each block.
struct BlockValues {
    const float* values;
    std::array<int, 2> size;
    bool is_periodic;

    [[nodiscard]] DARTFIELD_RULE std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * size[0] + x;
    }

    /// Over a square of blocks, which may reach one past the rim.
    [[nodiscard]] DARTFIELD_RULE float most_from(int left, int bottom, int side) const {
        // Past the rim lies the far side of a periodic box, and nothing new of a hard one.
        const auto block = [&](int at, int axis) {
            if (at >= 0 && at < size[axis]) return at;
            return (at < 0) == is_periodic ? size[axis] - 1 : 0;
        };
        float most = 0;
        for (int y = bottom; y < bottom + side; ++y) {
            for (int x = left; x < left + side; ++x)
                most = std::max(most, values[index(block(x, 0), block(y, 1))]);
        }
        return most;
    }
};

/// The intensity that darts must have in each block. That is its mean, so that noise and dither
/// cost no thinning. But a block that an edge runs through needs that of its dense side, or the
/// edge would blur. It is told by a neighbour whose mean is near its own densest texel.
template <typename Executor>
Array<float> block_intensities(Executor& executor, const Grading& grading, bool is_periodic) {
    const int width = grading.blocks.size[0];
    const int height = grading.blocks.size[1];
    const Texels& texels = grading.density.texels;
    Array<float> means(executor, static_cast<std::size_t>(width) * height);
    Array<float> mosts(executor, grading.is_averaged() ? means.size() : 0);
    const BlockValues view{means.data(), grading.blocks.size, is_periodic};
    for_each_place(
        executor, width, height,
        [=, means = means.data(), mosts = mosts.data()] DARTFIELD_KERNEL(int x, int y) {
            const Grading::Mix mix = grading.mix_in(x, y);
            means[view.index(x, y)] = static_cast<float>(mix.mean);
            if (grading.is_averaged()) mosts[view.index(x, y)] = static_cast<float>(mix.most);
        },
        std::max(texels.width() / width, 1) * std::max(texels.height() / height, 1));
    if (!grading.is_averaged()) return means;

    for_each_place(
        executor, width, height, [=, mosts = mosts.data()] DARTFIELD_KERNEL(int x, int y) {
            const float mean = view.values[view.index(x, y)];
            float& most = mosts[view.index(x, y)];
            const float beside = mean < 0.9F * most ? view.most_from(x - 1, y - 1, 3) : 0;
            most = beside > 0.8F * most ? std::min(most, beside) : mean;
        });
    return mosts;
}

}  // namespace dartfield::detail
