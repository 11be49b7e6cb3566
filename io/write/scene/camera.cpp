#include "io/write/scene/camera.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace dartfield::io {

void extend(Box3& box, const Point3<double>& point) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        box.low[axis] = std::min(box.low[axis], point[axis]);
        box.high[axis] = std::max(box.high[axis], point[axis]);
    }
}

Camera::Camera(const Box3& box, bool prefers_y_up) {
    // Halves, which cannot overflow.
    Point3<double> half{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        half[axis] = box.high[axis] / 2 - box.low[axis] / 2;
        middle_[axis] = box.low[axis] + half[axis];
    }
    if (std::ranges::max(half) > 0) unit_ = std::ranges::max(half);
    const bool is_low = half[2] < 0.4 * std::min(half[0], half[1]);
    const bool is_on_map = std::hypot(middle_[0], middle_[1]) > 100 * unit_;
    if (prefers_y_up && !is_low && !is_on_map) up_axis_ = 1;

    // No row of a lattice lines up with these. What is flat is better seen from higher up.
    constexpr double degree = std::numbers::pi / 180;
    const double turn = 33 * degree;
    const double tilt = (is_low ? 41 : 23) * degree;
    const Point3<double> right{std::cos(turn), std::sin(turn), 0};
    const Point3<double> ahead{-right[1], right[0], 0};
    rows_ = {right,
             {-ahead[0] * std::sin(tilt), -ahead[1] * std::sin(tilt), -std::cos(tilt)},
             {ahead[0] * std::cos(tilt), ahead[1] * std::cos(tilt), -std::sin(tilt)}};
    if (up_axis_ == 1) {
        for (Point3<double>& row : rows_) row = {row[0], row[2], -row[1]};
    }
}

void Camera::frame(const Seen& from, double zoom, const Seen& to) {
    zoom_ = zoom;
    for (std::size_t axis = 0; axis < 3; ++axis) shift_[axis] = to[axis] - from[axis] * zoom;
}

}  // namespace dartfield::io
