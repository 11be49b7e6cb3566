// Draws anti-aliased dots into pixels.
#pragma once

#include <cstdint>
#include <vector>

#include "io/write/picture_frame.hpp"

namespace dartfield::io {

/// Sums the ink on each pixel. The sums are whole numbers, so threads may draw at once and in any
/// order, and the picture is the same.
class Canvas {
public:
    explicit Canvas(const PictureFrame& frame);

    /// Whatever falls outside the picture is left out.
    void draw_dot(Point2<double> point);

    /// One sRGB grey for each pixel, top row first.
    [[nodiscard]] std::vector<std::uint8_t> greys() const;

private:
    void draw_disk(double x, double y);
    void draw_speck(double x, double y);
    void add_ink(int column, int row, double coverage);

    PictureFrame frame_;
    std::vector<std::uint32_t> ink_;
};

}  // namespace dartfield::io
