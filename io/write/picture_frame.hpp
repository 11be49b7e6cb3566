// How a box becomes a picture. SVG and PNG share it, and so look alike.
#pragma once

#include <array>
#include <cstdint>

#include "dartfield/request.hpp"

namespace dartfield::io {

/// The greys of the background and the dots, in sRGB.
inline constexpr int paper_grey = 0xff;
inline constexpr int ink_grey = 0x1a;

/// Lengths are in pixels, with one scale for both axes.
class PictureFrame {
public:
    /// Throws `InvalidRequest` unless the box and the radius are valid.
    PictureFrame(const Box2& box, double radius, std::uint64_t count);

    [[nodiscard]] int width() const { return size_[0]; }
    [[nodiscard]] int height() const { return size_[1]; }
    [[nodiscard]] double dot_radius() const { return dot_radius_; }
    [[nodiscard]] double to_pixels(double length) const { return length / pixel_size_; }

    /// Measured right and down from the top left corner. The box's corner is subtracted first, in
    /// double precision, so map coordinates lose nothing in a viewer that draws in float32.
    [[nodiscard]] Point2<double> place(Point2<double> point) const {
        return {margin_[0] + (point[0] - box_.low[0]) / pixel_size_,
                margin_[1] + (box_.high[1] - point[1]) / pixel_size_};
    }

private:
    Box2 box_;
    /// In the units of the box.
    double pixel_size_ = 0;
    double dot_radius_ = 0;
    std::array<int, 2> size_{};
    Point2<double> margin_{};
};

}  // namespace dartfield::io
