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
        // Capped, so that an absurd request gets a huge count and not a NaN.
        const double width = std::min((box.high[0] - box.low[0]) / radius, 1e150);
        const double height = std::min((box.high[1] - box.low[1]) / radius, 1e150);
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
/// The same for a period of just the radius, as measured.
constexpr CountLaw ring{0, 0.815, 0};
/// Oler's inequality for a convex region.
constexpr CountLaw densest{2 / std::numbers::sqrt3, 1, 1};

/// The laws for a broad box and for a thin one. Whichever gives more points is the one that holds.
std::array<CountLaw, 2> laws_for(const Box2& box, Boundary boundary) {
    if (boundary == Boundary::hard) return {walled, rod};
    // The ring's law counts both sides, and so would outbid the plane's in any small box.
    const double aspect = (box.high[0] - box.low[0]) / (box.high[1] - box.low[1]);
    const bool is_ring = boundary == Boundary::periodic && (aspect > 30 || aspect < 1.0 / 30);
    return {plane, is_ring ? ring : plane};
}

}  // namespace

double expected_count(const Box2& box, Boundary boundary, double radius) {
    const auto [broad, thin] = laws_for(box, boundary);
    return std::max(broad.count(box, radius), thin.count(box, radius));
}

double count_deviation(double mean) {
    return 0.243 * std::sqrt(mean);
}

double radius_for_count(const Box2& box, Boundary boundary, double mean) {
    const auto [broad, thin] = laws_for(box, boundary);
    return std::max(broad.radius(box, mean), thin.radius(box, mean));
}

double densest_count(const Box2& box, double radius) {
    return densest.count(box, radius);
}

}  // namespace dartfield::detail
