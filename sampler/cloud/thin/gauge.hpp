// Says whether two points of a cloud are too close. Float32 settles nearly every pair, and float64
// on the caller's own coordinates settles the rest, so the answer is always float64's.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "sampler/cloud/place.hpp"
#include "sampler/cloud/ruler.hpp"

namespace dartfield::detail::thinning {

/// Where most of a cloud is, as a few of its points tell. Outliers do not move it.
template <int Dimension>
struct Bulk {
    Place<Dimension> middle;
    CloudBox<Dimension> box;
};

/// A place, ready to be looked up.
template <int Dimension>
struct Query {
    std::array<std::int64_t, Dimension> steps;
    /// In the gauge's own frame.
    std::array<float, Dimension> rough;
    /// A rough squared distance under the first is surely too near, and one over the second is
    /// surely not. They part as float32 gets coarser.
    float near_square;
    float far_square;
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
    /// The bulk affects only the speed. It sets a frame in which its points do not overflow
    /// float32.
    Gauge(double radius, const Bulk<Dimension>& bulk)
        : ruler_(radius),
          origin_(bulk.middle),
          scale_(1 / std::max(radius, 0x1p-30 * bulk.box.longest_side())),
          rough_radius_(static_cast<float>(radius * scale_)),
          least_square_(radius * radius) {
        // Several squares may have the radius as their rounded root.
        while (std::sqrt(std::nextafter(least_square_, 0.0)) >= radius)
            least_square_ = std::nextafter(least_square_, 0.0);
    }

    /// The same as `sqrt(squared_distance(a, b)) < radius`.
    [[nodiscard]] DARTFIELD_RULE bool is_near(const Place<Dimension>& a,
                                              const Place<Dimension>& b) const {
        return squared_distance<Dimension>(a, b) < least_square_;
    }

    [[nodiscard]] DARTFIELD_RULE Query<Dimension> query(const Place<Dimension>& place) const {
        std::array<std::int64_t, Dimension> steps{};
        std::array<float, Dimension> rough{};
        // The 8 stands for the rounding of all but the coordinates.
        float size = 8;
        DARTFIELD_UNROLL
        for (int axis = 0; axis < Dimension; ++axis) {
            steps[axis] = ruler_.step_of(place[axis]);
            rough[axis] = static_cast<float>((place[axis] - origin_[axis]) * scale_);
            size += fabsf(rough[axis]);
        }
        // Twice what rounding this place and one near it can do to their distance.
        const float doubt = size * 0x1p-22F;
        return {steps, rough, rough_radius_ * (rough_radius_ - 2 * doubt),
                (rough_radius_ + doubt) * (rough_radius_ + doubt)};
    }

private:
    Ruler ruler_;
    Place<Dimension> origin_;
    double scale_;
    float rough_radius_;
    double least_square_;
};

}  // namespace dartfield::detail::thinning
