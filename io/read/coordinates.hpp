// One point on its way from a file into a cloud.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "dartfield/io.hpp"
#include "io/column.hpp"

namespace dartfield::io {

/// In 2D, z is 0.
using Coordinates = std::array<double, 3>;

inline void reserve(PointCloud& cloud, std::size_t count, std::size_t dimension) {
    cloud.xy.reserve(count);
    if (dimension == 3) cloud.z.reserve(count);
}

inline void append(PointCloud& cloud, const Coordinates& point, std::size_t dimension) {
    cloud.xy.push_back({point[0], point[1]});
    if (dimension == 3) cloud.z.push_back(point[2]);
}

}  // namespace dartfield::io
