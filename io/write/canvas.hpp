// Draws anti-aliased dots into pixels.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "io/write/dot_style.hpp"
#include "io/write/picture_frame.hpp"

namespace dartfield::io {

/// Sums the ink on each pixel. The sums are whole numbers, so threads may draw at once and in any
/// order, and the picture is the same. Where dots overlap, their colours mix.
class Canvas {
public:
    /// A band of the picture's rows. Without colour it takes a quarter of the memory, and every dot
    /// has the frame's grey.
    Canvas(const PictureFrame& frame, int top, int rows, bool has_colour);

    /// `radius` is in pixels. Whatever falls outside the band is left out.
    void draw_dot(Point2<double> point, double radius, Colour colour);

    /// For each pixel one sRGB grey, or else red, green and blue; top row first.
    [[nodiscard]] std::vector<std::uint8_t> samples() const;

private:
    /// In pixels, whose centres are at whole numbers.
    struct Dot {
        double x;
        double y;
        double radius;
        Colour colour;
    };

    void draw_disk(const Dot& dot);
    void draw_speck(const Dot& dot);
    void add_ink(int column, int row, double coverage, Colour colour);

    PictureFrame frame_;
    int top_;
    int bottom_;
    std::vector<std::uint32_t> ink_;
    /// How much of each primary the ink takes from the paper; empty without colour.
    std::vector<std::array<std::uint32_t, 3>> absorbed_;
};

}  // namespace dartfield::io
