// A density or a mask that the mouse can change. A map from a file is shown as one too.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "dartfield/io.hpp"

namespace dartfield::view {

/// Stretched over the box, from its lowest row up.
struct Painting {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> texels;

    /// With square texels.
    [[nodiscard]] static Painting flat(const Box2& box, std::uint8_t value);
    /// The first layer of a map in host memory, at no more than a size that is quick to paint.
    [[nodiscard]] static Painting of(const Map& map, bool is_mask);

    [[nodiscard]] Map map() const {
        return {.data = texels.data(), .width = width, .height = height, .texel = Texel::u8};
    }

    struct Stroke {
        Point2<double> from;
        Point2<double> to;
        double radius;
        std::uint8_t value;
        /// A soft one fades toward its rim.
        bool is_soft;
    };
    void paint(const Box2& box, const Stroke& stroke);
    /// For a box that tiles: the stroke may lie on any copy, and cross its seams.
    void paint_tiled(const Box2& box, const Stroke& stroke);

    /// As a PNG in the working folder. Its name follows from its texels, so it replaces no other.
    [[nodiscard]] std::filesystem::path save() const;
};

}  // namespace dartfield::view
