// One check for each kind of domain in space. The points are valid, as are the options' kinds.
#pragma once

#include <vector>

#include "dartfield/check.hpp"

namespace dartfield::analysis {

[[nodiscard]] CheckReport3 check_in(const Box3& box, const Cloud& points,
                                    const CheckOptions3& options);
[[nodiscard]] CheckReport3 check_in(const Solid& solid, const Cloud& points,
                                    const CheckOptions3& options);
[[nodiscard]] CheckReport3 check_in(const Surface& surface, const Cloud& points,
                                    const CheckOptions3& options);
[[nodiscard]] CheckReport3 check_in(const Cloud& cloud, const Cloud& points,
                                    const CheckOptions3& options);

/// The same for the plane. `to_nearest` gets the distance from each point in the box to its nearest
/// neighbour, in no set order.
[[nodiscard]] CheckReport check_in(const Box2& box, std::span<const Point2<double>> points,
                                   const CheckOptions& options,
                                   std::vector<double>* to_nearest = nullptr);

}  // namespace dartfield::analysis
