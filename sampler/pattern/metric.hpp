// When two sites conflict, and when a point covers a pixel.
#pragma once

#include <array>
#include <cmath>

#include "sampler/pattern/darts.hpp"

namespace dartfield::detail {

/// The arithmetic that `Metric` needs, for one number or for a vector of them.
template <typename Number>
struct Arithmetic;

template <>
struct Arithmetic<float> {
    DARTFIELD_RULE static float splat(float value) { return value; }
    DARTFIELD_RULE static float multiply_add(float a, float b, float c) { return fmaf(a, b, c); }
};

/// Distances between sites. Differences are whole numbers of sites, which a float holds exactly,
/// and each step after that rounds once. So the verdict is the same on every
/// machine and in both directions.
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
};

/// The analytic marker: tells which children of a pixel a point covers. It may miss a child that is
/// only just covered, but never marks one that has a free site.
///
/// A child is covered if its centre is nearer than the radius less its own half diagonal. Around
/// the parent's centre that distance is linear in the child's place, so four tests cost about two.
class CoverTest {
public:
    DARTFIELD_RULE CoverTest(const Metric& metric, int child_side)
        : step_x_(static_cast<float>(child_side)),
          step_y_(step_x_ * metric.y_weight),
          centre_(make_offset(child_side, child_side)) {
        // A site is within this of its child's centre; the slack covers every rounding here.
        const float half_diagonal = 0.5F * step_x_ * sqrtf(1 + metric.y_weight);
        const float inner_radius = sqrtf(metric.radius_squared) - half_diagonal - 0.125F;
        inner_ = {inner_radius * inner_radius - half_diagonal * half_diagonal, metric.y_weight};
    }

    /// The site in a pixel that `clearances` measures from.
    [[nodiscard]] DARTFIELD_RULE Offset centre(Offset corner) const { return corner + centre_; }

    /// For each child, x first: negative if it is covered by a point that lies (`dx`, `dy`) sites
    /// from the parent's centre.
    template <typename Number>
    [[nodiscard]] DARTFIELD_RULE std::array<Number, 4> clearances(Number dx, Number dy) const {
        using Math = Arithmetic<Number>;
        const Number middle = inner_.clearance(dx, dy);
        const Number left = Math::multiply_add(dx, Math::splat(step_x_), middle);
        const Number right = Math::multiply_add(dx, Math::splat(-step_x_), middle);
        const Number down = Math::splat(step_y_);
        return {Math::multiply_add(dy, down, left), Math::multiply_add(dy, down, right),
                Math::multiply_add(dy, -down, left), Math::multiply_add(dy, -down, right)};
    }

private:
    Metric inner_;
    float step_x_;
    float step_y_;
    Offset centre_;
};

}  // namespace dartfield::detail
