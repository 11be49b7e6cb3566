// A colour picture to draw lines, dots and text on.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "io/write/dot_style.hpp"

namespace dartfield::io {

/// In pixels from the top left corner of the picture.
using Spot = Point2<double>;

struct Area {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] int right() const { return left + width; }
    [[nodiscard]] int bottom() const { return top + height; }
};

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
    int size = 0;
    Colour colour{};
    Align align = Align::left;
    /// Longer text is cut short.
    int room = 4096;
};

class Figure {
public:
    Figure(int width, int height, Colour paper);

    /// Red, green and blue, top row first.
    [[nodiscard]] std::span<const std::uint8_t> samples() const { return samples_; }

    /// Each shape is drawn only where it is within `clip`, which must lie in the picture.
    void fill(const Area& area, Colour colour, const Area& clip, double opacity = 1);
    /// With round ends, so that one of no length is a dot.
    void line(Spot from, Spot to, double width, Colour colour, const Area& clip);
    void circle(Spot centre, double radius, double width, Colour colour, const Area& clip);

    /// `y` is the baseline.
    void text(int x, int y, std::string_view words, const TextStyle& style);

private:
    /// Blends in the colour by `coverage(centre of the pixel)`, from corner to corner.
    template <typename Coverage>
    void paint(Spot low, Spot high, Colour colour, const Area& clip, const Coverage& coverage);

    Area whole_;
    std::vector<std::uint8_t> samples_;
};

/// `share` of the way from one to the other.
[[nodiscard]] Colour mixed(Colour from, Colour to, double share);

}  // namespace dartfield::io
