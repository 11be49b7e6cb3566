// Boxes in the plane and in space alike.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <iterator>
#include <type_traits>
#include <variant>
#include <vector>

#include "dartfield/request.hpp"

namespace dartfield::cli {

using AnyBox = std::variant<Box2, Box3>;

template <std::size_t Dimension>
using BoxOf = std::conditional_t<Dimension == 2, Box2, Box3>;

/// The last points lie on its upper walls. There must be one at least.
template <std::size_t Dimension>
[[nodiscard]] BoxOf<Dimension> closed_bounds(
    const std::vector<std::array<double, Dimension>>& points) {
    BoxOf<Dimension> bounds{points.front(), points.front()};
    for (const auto& point : points) {
        for (std::size_t axis = 0; axis < Dimension; ++axis) {
            bounds.low[axis] = std::min(bounds.low[axis], point[axis]);
            bounds.high[axis] = std::max(bounds.high[axis], point[axis]);
        }
    }
    return bounds;
}

/// The least box that holds all that a closed one does.
template <typename Box>
[[nodiscard]] Box half_open(Box closed) {
    for (double& high : closed.high) high = std::nextafter(high, HUGE_VAL);
    return closed;
}

template <typename Box>
[[nodiscard]] bool has_room(const Box& box) {
    return std::ranges::equal(box.low, box.high, std::less());
}

/// The numbers as `--box` takes them.
[[nodiscard]] inline std::vector<double> corners_of(const AnyBox& any) {
    const auto list = [](const auto& box) {
        std::vector<double> corners;
        for (const auto& corner : {box.low, box.high}) {
            std::ranges::copy(corner, std::back_inserter(corners));
        }
        return corners;
    };
    return std::visit(list, any);
}

}  // namespace dartfield::cli
