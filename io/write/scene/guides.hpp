// The lines that help the eye: the edges of a box, and the axes with their letters.
#pragma once

#include <cstdint>
#include <vector>

#include "io/write/scene/camera.hpp"

namespace dartfield::io {

struct Line {
    Seen from;
    Seen to;
    /// It passes over all else, and not beneath it.
    bool is_in_front;
};

/// In pixels, and in sRGB.
inline constexpr double line_width = 1.5;
inline constexpr std::uint8_t line_grey = 0x70;

/// Each bit of the index picks the high end of one axis.
[[nodiscard]] Point3<double> corner_of(const Box3& box, unsigned index);

[[nodiscard]] std::vector<Line> edges_of(const Box3& box, const Camera& camera);

/// The axes keep within this many pixels of their origin.
inline constexpr double axes_reach = 48;

[[nodiscard]] std::vector<Line> axes_at(const Seen& origin, const Camera& camera);

}  // namespace dartfield::io
