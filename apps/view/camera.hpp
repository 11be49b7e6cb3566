// A parallel view of the plane or of space. Pixels are counted from the middle of the canvas, with
// y up.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "dartfield/request.hpp"

namespace dartfield::view {

using Pixels = Point2<double>;

struct Camera {
    Point3<double> middle{};
    /// What the canvas shows from bottom to top, in the units of the points.
    double height = 1;
    /// In degrees. Both are 0 in the plane.
    double turn = 0;
    double tilt = 0;
    /// 1 or 2.
    int up_axis = 1;
    /// Of the canvas.
    std::array<int, 2> size{1, 1};

    friend bool operator==(const Camera&, const Camera&) = default;

    /// Pixels to a unit.
    [[nodiscard]] double scale() const { return size[1] / height; }

    /// Unit vectors: to the right, up, and toward the eye.
    [[nodiscard]] std::array<Point3<double>, 3> axes() const {
        constexpr double degree = std::numbers::pi / 180;
        const double cos_turn = std::cos(turn * degree);
        const double sin_turn = std::sin(turn * degree);
        const double cos_tilt = std::cos(tilt * degree);
        const double sin_tilt = std::sin(tilt * degree);
        std::array<Point3<double>, 3> rows{{{cos_turn, 0, -sin_turn},
                                            {-sin_tilt * sin_turn, cos_tilt, -sin_tilt * cos_turn},
                                            {cos_tilt * sin_turn, sin_tilt, cos_tilt * cos_turn}}};
        for (Point3<double>& row : rows)
            row = up_axis == 1 ? row : Point3<double>{row[0], -row[2], row[1]};
        return rows;
    }

    /// On the plane through the middle that faces the eye.
    [[nodiscard]] Point3<double> place_at(Pixels pixel) const {
        const auto [right, up, toward] = axes();
        Point3<double> place = middle;
        for (int axis = 0; axis < 3; ++axis)
            place[axis] += (pixel[0] * right[axis] + pixel[1] * up[axis]) / scale();
        return place;
    }

    [[nodiscard]] Pixels pixel_of(const Point3<double>& place) const {
        const auto [right, up, toward] = axes();
        Pixels pixel{};
        for (int axis = 0; axis < 3; ++axis) {
            pixel[0] += (place[axis] - middle[axis]) * scale() * right[axis];
            pixel[1] += (place[axis] - middle[axis]) * scale() * up[axis];
        }
        return pixel;
    }

    /// In the plane.
    [[nodiscard]] Box2 visible() const {
        const Point3<double> low = place_at({-0.5 * size[0], -0.5 * size[1]});
        const Point3<double> high = place_at({0.5 * size[0], 0.5 * size[1]});
        return {{low[0], low[1]}, {high[0], high[1]}};
    }

    void drag(Pixels by) { middle = place_at({-by[0], -by[1]}); }

    /// What is at the pixel stays there.
    void zoom(Pixels about, double new_height) {
        middle = place_at(about);
        height = new_height;
        drag(about);
    }

    /// Shows all of a box, with a margin.
    void fit(const Box3& box) {
        for (int axis = 0; axis < 3; ++axis)
            middle[axis] = std::midpoint(box.low[axis], box.high[axis]);
        const auto [right, up, toward] = axes();
        Pixels extent{};
        for (int axis = 0; axis < 3; ++axis) {
            extent[0] += (box.high[axis] - box.low[axis]) * std::abs(right[axis]);
            extent[1] += (box.high[axis] - box.low[axis]) * std::abs(up[axis]);
        }
        height = 1.1 * std::max(extent[1], extent[0] * size[1] / size[0]);
        if (!std::isnormal(height)) height = 1;
    }
};

}  // namespace dartfield::view
