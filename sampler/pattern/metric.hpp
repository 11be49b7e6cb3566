// When two sites conflict, and when a point covers a pixel.
#pragma once

#include <array>
#include <cmath>

#include "sampler/pattern/rule.hpp"

namespace dartfield::detail {

/// The arithmetic that `Metric` needs, for one number or for a vector of them.
template <typename Number>
struct Arithmetic;

template <>
struct Arithmetic<float> {
    DARTFIELD_RULE static float splat(float value) { return value; }
    DARTFIELD_RULE static float magnitude(float value) { return fabsf(value); }
    DARTFIELD_RULE static float multiply_add(float a, float b, float c) { return fmaf(a, b, c); }
};

/// Distances between sites. Differences are whole numbers of sites, which a float holds exactly,
/// and each step after that rounds once and monotonically. So the verdict is the same on every
/// machine and in both directions, and a site that is nearer on both axes never conflicts less.
struct Metric {
    /// In squared sites along x. A whole number.
    float radius_squared = 0;
    /// What a squared site along y counts for. Only periodic boxes stretch their cells.
    float y_weight = 1;

    /// Negative if two sites that lie this far apart conflict.
    template <typename Number>
    [[nodiscard]] DARTFIELD_RULE Number clearance(Number dx, Number dy) const {
        using Math = Arithmetic<Number>;
        const Number x_part = Math::multiply_add(dx, dx, Math::splat(-radius_squared));
        return Math::multiply_add(dy * y_weight, dy, x_part);
    }

    /// For each child of a pixel, x first: negative if a point conflicts with all of its sites.
    /// The point lies (`dx`, `dy`) sites from the pixel's low corner.
    template <typename Number>
    [[nodiscard]] DARTFIELD_RULE std::array<Number, 4> child_clearances(Number dx, Number dy,
                                                                        int child_side) const {
        const int half = child_side / 2;
        const auto furthest = [half](Number to_point, int child_start) {
            return Arithmetic<Number>::magnitude(to_point -
                                                 static_cast<float>(child_start + half)) +
                   static_cast<float>(half);
        };
        const Number left = furthest(dx, 0);
        const Number right = furthest(dx, child_side);
        const Number lower = furthest(dy, 0);
        const Number upper = furthest(dy, child_side);
        return {clearance(left, lower), clearance(right, lower), clearance(left, upper),
                clearance(right, upper)};
    }
};

}  // namespace dartfield::detail
