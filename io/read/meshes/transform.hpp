// Where a node of a scene puts its mesh.
#pragma once

#include <array>

#include "dartfield/request.hpp"

namespace dartfield::io {

/// An affine map: where it takes the three axes, and then the origin.
struct Transform {
    std::array<Point3<double>, 4> columns{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};

    /// Scales, then turns by the quaternion x, y, z, w, then moves.
    static Transform compose(const Point3<double>& move, const std::array<double, 4>& turn,
                             const Point3<double>& scale) {
        const auto [x, y, z, w] = turn;
        // Files round a quaternion to a few digits, which leaves it not quite of length 1.
        const double s = 2 / (x * x + y * y + z * z + w * w);
        Transform result{{{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                           {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                           {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
                           move}}};
        for (int axis = 0; axis < 3; ++axis) {
            for (double& value : result.columns[axis]) value *= scale[axis];
        }
        return result;
    }

    /// A `weight` of 0 maps a direction, and not a place.
    [[nodiscard]] Point3<double> operator()(const Point3<double>& point, double weight = 1) const {
        Point3<double> result{};
        for (int row = 0; row < 3; ++row) {
            result[row] = columns[0][row] * point[0] + columns[1][row] * point[1] +
                          columns[2][row] * point[2] + columns[3][row] * weight;
        }
        return result;
    }

    /// `inner` first, and then this.
    [[nodiscard]] Transform after(const Transform& inner) const {
        const auto& [x, y, z, origin] = inner.columns;
        return {{(*this)(x, 0), (*this)(y, 0), (*this)(z, 0), (*this)(origin)}};
    }

    [[nodiscard]] bool is_mirror() const {
        const auto& [x, y, z, origin] = columns;
        const double determinant = x[0] * (y[1] * z[2] - y[2] * z[1]) +
                                   x[1] * (y[2] * z[0] - y[0] * z[2]) +
                                   x[2] * (y[0] * z[1] - y[1] * z[0]);
        return determinant < 0;
    }
};

}  // namespace dartfield::io
