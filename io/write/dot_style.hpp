// The size and the colour of each dot. SVG and PNG share them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "dartfield/io.hpp"
#include "io/write/picture_frame.hpp"
#include "io/write/point_view.hpp"

namespace dartfield::io {

/// Red, green and blue, in sRGB.
using Colour = std::array<std::uint8_t, 3>;

[[nodiscard]] Colour class_colour(std::uint8_t index);

class DotStyle {
public:
    DotStyle(const PictureFrame& frame, PointView points, DotSize size);

    [[nodiscard]] bool is_one_size() const { return size_ == DotSize::uniform; }
    /// In pixels; never less than the frame's, which is chosen to be seen.
    [[nodiscard]] double radius(std::size_t index) const;
    [[nodiscard]] Colour colour(std::size_t index) const;

private:
    PictureFrame frame_;
    PointView points_;
    DotSize size_;
    /// For `DotSize::by_class`, in the units of the box.
    std::array<double, max_classes> least_radii_{};
};

}  // namespace dartfield::io
