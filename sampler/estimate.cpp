#include "sampler/estimate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace dartfield::detail {
namespace {

// The radius for an exact count follows from these figures, so they are part of the pattern
// version. For the same reason only correctly rounded operations are used on them.

/// A count of `per_area * w * h + per_side * (w + h) + constant`, with the sides in radii.
struct CountLaw {
    double per_area;
    double per_side;
    double constant;

    [[nodiscard]] double count(const Box2& box, double radius) const {
        const double width = (box.high[0] - box.low[0]) / radius;
        const double height = (box.high[1] - box.low[1]) / radius;
        return per_area * width * height + per_side * (width + height) + constant;
    }

    /// Solves the quadratic in units of the longer side, so that no scale of box overflows.
    [[nodiscard]] double radius(const Box2& box, double count) const {
        const double width = box.high[0] - box.low[0];
        const double height = box.high[1] - box.low[1];
        const double aspect = std::min(width, height) / std::max(width, height);
        const double linear = per_side * (1 + aspect);
        const double rest = count - constant;
        const double root = std::sqrt(linear * linear + 4 * per_area * aspect * rest);
        return std::max(width, height) * ((linear + root) / (2 * rest));
    }
};

/// A packing of 0.54706, as measured on this lattice.
constexpr CountLaw plane{0.69654, 0, 0};
/// Walls leave extra room beside them.
constexpr CountLaw walled{0.69654, 0.464, 0.24};
/// A box much thinner than the radius is Renyi's car-parking problem.
constexpr CountLaw rod{0, 0.7476, 0.495};
/// Oler's inequality for a convex region.
constexpr CountLaw densest{2 / std::numbers::sqrt3, 1, 1};

}  // namespace

double expected_count(const Box2& box, Boundary boundary, double radius) {
    if (boundary != Boundary::hard) return plane.count(box, radius);
    return std::max(walled.count(box, radius), rod.count(box, radius));
}

double count_deviation(double mean) {
    return 0.243 * std::sqrt(mean);
}

double radius_for_count(const Box2& box, Boundary boundary, double mean) {
    if (boundary != Boundary::hard) return plane.radius(box, mean);
    return std::max(walled.radius(box, mean), rod.radius(box, mean));
}

double densest_count(const Box2& box, double radius) {
    return densest.count(box, radius);
}

}  // namespace dartfield::detail
