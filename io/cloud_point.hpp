// Reads a `Cloud` that is in host memory.
#pragma once

#include <cstddef>

#include "dartfield/space.hpp"

namespace dartfield::io {

/// `Real` must be the cloud's type.
template <Coordinate Real>
[[nodiscard]] const Real* point_of(const Cloud& cloud, std::size_t index) {
    const std::size_t step =
        cloud.point_bytes != 0 ? cloud.point_bytes / sizeof(Real) : cloud.dimension;
    return static_cast<const Real*>(cloud.data) + index * step;
}

[[nodiscard]] inline double coordinate_of(const Cloud& cloud, std::size_t index, std::size_t axis) {
    return cloud.is_float32 ? point_of<float>(cloud, index)[axis]
                            : point_of<double>(cloud, index)[axis];
}

}  // namespace dartfield::io
