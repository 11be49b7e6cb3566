// Says whether two points of a cloud are too close: exactly in float64, and roughly in float32.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "sampler/cloud/place.hpp"
#include "sampler/cloud/ruler.hpp"

namespace dartfield::detail::thinning {

/// A place, ready to be looked up.
template <int Dimension>
struct Query {
    std::array<std::int64_t, Dimension> steps;
    /// In radii from the gauge's origin.
    std::array<float, Dimension> rough;
    /// A bound on the error of a rough distance of about 1 from here.
    float doubt;

    /// Of a rough squared distance. Far enough from the origin neither is ever true.
    [[nodiscard]] DARTFIELD_RULE bool is_surely_near(float square) const {
        return square < 1 - 2 * doubt;
    }
    [[nodiscard]] DARTFIELD_RULE bool is_surely_far(float square) const {
        return square > (1 + doubt) * (1 + doubt);
    }
};

template <int Dimension>
[[nodiscard]] DARTFIELD_RULE double squared_distance(const Place<Dimension>& a,
                                                     const Place<Dimension>& b) {
    double sum = 0;
    DARTFIELD_UNROLL
    for (int axis = 0; axis < Dimension; ++axis) sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
    return sum;
}

template <int Dimension>
class Gauge {
public:
    /// The origin only affects speed, and should be among the points.
    Gauge(double radius, const Place<Dimension>& origin)
        : ruler_(radius), origin_(origin), scale_(1 / radius), least_square_(radius * radius) {
        // Several squares may have the radius as their rounded root.
        while (std::sqrt(std::nextafter(least_square_, 0.0)) >= radius)
            least_square_ = std::nextafter(least_square_, 0.0);
    }

    /// The same as `sqrt(square) < radius`.
    [[nodiscard]] DARTFIELD_RULE bool is_near(double square) const {
        return square < least_square_;
    }

    [[nodiscard]] DARTFIELD_RULE Query<Dimension> query(const Place<Dimension>& place) const {
        Query<Dimension> query;
        float size = 8;
        DARTFIELD_UNROLL
        for (int axis = 0; axis < Dimension; ++axis) {
            query.steps[axis] = ruler_.step_of(place[axis]);
            query.rough[axis] = static_cast<float>((place[axis] - origin_[axis]) * scale_);
            size += fabsf(query.rough[axis]);
        }
        // Twice what rounding both points can cost. The 8 stands for the arithmetic.
        query.doubt = size * 0x1p-22F;
        return query;
    }

private:
    Ruler ruler_;
    Place<Dimension> origin_;
    double scale_;
    double least_square_;
};

}  // namespace dartfield::detail::thinning
