// How many points a radius gives, and the reverse.
#pragma once

#include "dartfield/request.hpp"

namespace dartfield::detail {

/// The mean over seeds. Good to a few points for boxes that are several radii across, and to
/// about a fifth for strips near one radius wide.
[[nodiscard]] double expected_count(const Box2& box, Boundary boundary, double radius);

/// The standard deviation over seeds of a count with this mean.
[[nodiscard]] double count_deviation(double mean);

/// The inverse of `expected_count`, for a mean above 1.
[[nodiscard]] double radius_for_count(const Box2& box, Boundary boundary, double mean);

/// No spaced set in the box has more points than this.
[[nodiscard]] double densest_count(const Box2& box, double radius);

}  // namespace dartfield::detail
