// The radius at every place of the box, as a size: a multiple of the least radius.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>

#include "sampler/field/lanes.hpp"
#include "sampler/maps/inspect.hpp"
#include "sampler/region/rect.hpp"

namespace dartfield::detail {

/// The size where there are to be no points.
inline constexpr float no_size = HUGE_VALF;
/// Larger than any box that is sampled, and small enough to be squared.
inline constexpr float max_size = 0x1p40F;
/// The most that a graded size changes for each least radius along an axis.
inline constexpr float max_slope = 0.4F;

/// Bounds on the sizes in some area.
struct Sizes {
    float least;
    float most;
};

DARTFIELD_RULE Sizes joined(Sizes a, Sizes b) {
    return {std::min(a.least, b.least), std::max(a.most, b.most)};
}

/// A graded field as one leaf sees it, from the texel at its corner. Floats are then enough.
struct GradedPatch {
    struct Axis {
        /// In texels: where the leaf's first site is, and how far it is to the next.
        float start;
        float step;
        int last_texel;
    };

    const float* first;
    int row_length;
    std::array<Axis, 2> axes;

    /// The sizes at some sites. Any lane may hold rubbish.
    template <typename Lanes>
    [[nodiscard]] DARTFIELD_RULE auto at(Lanes::Ints sites) const {
        using Floats = Lanes::Floats;
        using Ints = Lanes::Ints;
        std::array<Ints, 2> texel{};
        std::array<Floats, 2> share{};
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 2; ++axis) {
            const Floats along =
                axes[axis].start + axes[axis].step * Lanes::to_floats(sites >> 16 * axis & 0xffff);
            texel[axis] = Lanes::at_most(Lanes::to_ints(Lanes::at_most(along, 0x1p30F)),
                                         axes[axis].last_texel);
            share[axis] = Lanes::at_most(along - Lanes::to_floats(texel[axis]), 1.0F);
        }
        const auto blend = [](Floats from, Floats to, Floats by) {
            return from + by * (to - from);
        };
        const auto along_row = [&](const float* row) {
            const auto [left, right] = Lanes::gather_pairs(row, texel[1] * row_length + texel[0]);
            return blend(left, right, share[0]);
        };
        return blend(along_row(first), along_row(first + row_length), share[1]);
    }
};

/// A view, for kernels to copy.
struct Field {
    static constexpr int max_levels = 32;

    Stretch stretch;
    /// A graded field has a value at each corner of its texels, and is bilinear between them.
    /// Otherwise each texel has one value.
    bool is_graded;
    /// Of a graded field: `max_slope` for each unit of length.
    double steepest;
    const float* values;
    /// Level k, from 1 on, bounds squares of 2^k values an axis.
    std::array<const Sizes*, max_levels> levels;

    [[nodiscard]] DARTFIELD_RULE int count(int axis, int level = 0) const {
        return ((stretch.size[axis] - (is_graded ? 0 : 1)) >> level) + 1;
    }

    /// The size at a point. Within a leaf, a graded field has `GradedPatch` do this.
    [[nodiscard]] DARTFIELD_RULE float at(Point2<double> point) const {
        if (is_graded) return patch_from(point, {0, 0}).at<OneLane>(0);
        return values[static_cast<std::size_t>(stretch.texel(1, point[1])) * count(0) +
                      stretch.texel(0, point[0])];
    }

    /// For sites that start at `corner`, and are `pitch` apart.
    [[nodiscard]] DARTFIELD_RULE GradedPatch patch_from(Point2<double> corner,
                                                        std::array<double, 2> pitch) const {
        GradedPatch patch{values, count(0), {}};
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 2; ++axis) {
            const double along = stretch.along(axis, corner[axis]);
            const int first = stretch.texel_at(axis, along);
            patch.first += static_cast<std::size_t>(first) * (axis == 0 ? 1 : count(0));
            patch.axes[axis] = {static_cast<float>(along - first),
                                static_cast<float>(pitch[axis] * stretch.scale[axis]),
                                stretch.size[axis] - 1 - first};
        }
        return patch;
    }

    /// `most` leaves out the places that are to have no points.
    [[nodiscard]] DARTFIELD_RULE Sizes entry(int level, int x, int y) const {
        const std::size_t index = static_cast<std::size_t>(y) * count(0, level) + x;
        if (level > 0) return levels[level][index];
        return {values[index], values[index] < no_size ? values[index] : 0};
    }

    /// Bounds that hold over a rectangle, from at most 4 x 4 entries.
    [[nodiscard]] DARTFIELD_RULE Sizes sizes_in(const Rect& rect) const {
        const int left = stretch.texel(0, rect.low[0]);
        const int bottom = stretch.texel(1, rect.low[1]);
        const int right = stretch.texel(0, rect.high[0]) + int{is_graded};
        const int top = stretch.texel(1, rect.high[1]) + int{is_graded};
        int level = 0;
        while ((right >> level) - (left >> level) > 3 || (top >> level) - (bottom >> level) > 3)
            ++level;
        Sizes sizes{no_size, 0};
        for (int y = bottom >> level; y <= top >> level; ++y) {
            for (int x = left >> level; x <= right >> level; ++x)
                sizes = joined(sizes, entry(level, x, y));
        }
        return is_graded && sizes.least < sizes.most ? tightened(sizes, rect) : sizes;
    }

private:
    /// A texel may be hundreds of radii wide, and its corners then say little of a rectangle in it.
    /// But the field is no steeper than the grading allows, nor than its bounds do in one texel.
    [[nodiscard]] DARTFIELD_RULE Sizes tightened(Sizes sizes, const Rect& rect) const {
        const auto change = [&](int axis) {
            return 0.5 * rect.side(axis) *
                   std::min(steepest, (sizes.most - sizes.least) * stretch.scale[axis]);
        };
        const float middle = at(rect.centre());
        const float spread = static_cast<float>(change(0) + change(1)) + 0x1p-18F * middle;
        return {std::max(sizes.least, middle - spread), std::min(sizes.most, middle + spread)};
    }
};

/// The memory behind a `Field`.
struct FieldStorage {
    Array<float> values;
    Array<Sizes> levels;
    Field view;
    /// Over the whole box.
    Sizes sizes;
};

/// Adds the levels to a field's values. `steepest` is 0 unless it is graded.
template <typename Executor>
FieldStorage make_field(Executor& executor, const Stretch& stretch, double steepest,
                        Array<float> values) {
    FieldStorage storage{.values = std::move(values), .levels = {}, .view = {}, .sizes = {}};
    Field& field = storage.view;
    field = {stretch, steepest > 0, steepest, storage.values.data(), {}};
    const auto entries = [&](int level) {
        return static_cast<std::size_t>(field.count(0, level)) * field.count(1, level);
    };
    int top = 1;
    std::size_t total = entries(1);
    while (entries(top) > 1) total += entries(++top);
    storage.levels = {executor, total};

    Sizes* next = storage.levels.data();
    for (int level = 1; level <= top; next += entries(level++)) {
        field.levels[level] = next;
        const int width = field.count(0, level);
        const int last_x = field.count(0, level - 1) - 1;
        const int last_y = field.count(1, level - 1) - 1;
        for_each_place(executor, width, field.count(1, level), [=] DARTFIELD_KERNEL(int x, int y) {
            const auto pair = [&](int row) {
                return joined(field.entry(level - 1, 2 * x, row),
                              field.entry(level - 1, std::min(2 * x + 1, last_x), row));
            };
            next[static_cast<std::size_t>(y) * width + x] =
                joined(pair(2 * y), pair(std::min(2 * y + 1, last_y)));
        });
    }
    executor.copy(&storage.sizes, field.levels[top], sizeof(Sizes));
    return storage;
}

/// A spacing map, with sizes measured against `least`. Values under that get no points.
template <typename Executor>
FieldStorage stepped_field(Executor& executor, const Texels& texels, double least) {
    Array<float> values(executor, static_cast<std::size_t>(texels.width()) * texels.height());
    for_each_place(executor, texels.width(), texels.height(),
                   [=, out = values.data()] DARTFIELD_KERNEL(int x, int y) {
                       const double value = texels.at(x, y);
                       out[static_cast<std::size_t>(y) * texels.width() + x] =
                           value >= least && value < HUGE_VAL
                               ? static_cast<float>(std::min(value / least, double{max_size}))
                               : no_size;
                   });
    return make_field(executor, texels.stretch, 0, std::move(values));
}

}  // namespace dartfield::detail
