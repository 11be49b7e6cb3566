// A parallel view of space, from above and to one side.
#pragma once

#include <array>
#include <cstddef>

#include "dartfield/request.hpp"

namespace dartfield::io {

/// In pixels: right, down, and away from the eye.
using Seen = Point3<double>;

[[nodiscard]] inline double dot(const Point3<double>& a, const Point3<double>& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// Grows a box to hold a point.
void extend(Box3& box, const Point3<double>& point);

class Camera {
public:
    /// Looks at what lies in the box, which may be flat. Until `frame`, its longest side is
    /// two pixels long. Models stand on y and surveys on z, so `prefers_y_up` gives way if the box
    /// is low in z or lies at map coordinates.
    Camera(const Box3& box, bool prefers_y_up);

    /// Enlarges the view by `zoom`, and moves the place that was seen at `from` to `to`.
    void frame(const Seen& from, double zoom, const Seen& to);

    [[nodiscard]] std::size_t up_axis() const { return up_axis_; }
    /// Where an axis points, at length 1.
    [[nodiscard]] Seen direction(std::size_t axis) const {
        return {rows_[0][axis], rows_[1][axis], rows_[2][axis]};
    }
    [[nodiscard]] double to_pixels(double length) const { return length / unit_ * zoom_; }

    /// The middle is subtracted first, so map coordinates lose nothing.
    [[nodiscard]] Seen operator()(const Point3<double>& point) const {
        const Point3<double> local{(point[0] - middle_[0]) / unit_, (point[1] - middle_[1]) / unit_,
                                   (point[2] - middle_[2]) / unit_};
        return {dot(rows_[0], local) * zoom_ + shift_[0], dot(rows_[1], local) * zoom_ + shift_[1],
                dot(rows_[2], local) * zoom_ + shift_[2]};
    }

private:
    Point3<double> middle_{};
    double unit_ = 1;
    std::size_t up_axis_ = 2;
    std::array<Point3<double>, 3> rows_{};
    double zoom_ = 1;
    Seen shift_{};
};

}  // namespace dartfield::io
