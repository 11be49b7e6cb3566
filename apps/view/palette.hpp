// The viewer's colours, which the canvas and the legends share.
#pragma once

#include <array>

namespace dartfield::view {

/// sRGB, and opacity.
using Colour = std::array<float, 4>;

[[nodiscard]] constexpr Colour from_hex(unsigned rgb, float opacity = 1) {
    const auto channel = [rgb](int shift) { return static_cast<float>(rgb >> shift & 0xff) / 255; };
    return {channel(16), channel(8), channel(0), opacity};
}

[[nodiscard]] constexpr Colour faded(Colour colour, float opacity) {
    colour[3] = opacity;
    return colour;
}

namespace palette {

inline constexpr Colour background = from_hex(0x0c0f14);
inline constexpr Colour domain = from_hex(0x141a23);
inline constexpr Colour map = from_hex(0x1e2b3d);
inline constexpr Colour outline = from_hex(0x5b6b82);
inline constexpr Colour mesh = from_hex(0x56657a);
inline constexpr Colour point = from_hex(0xeef2f7);
inline constexpr Colour copy = from_hex(0x7f9cc4);
inline constexpr Colour ball = from_hex(0xf2b457);
inline constexpr Colour other = from_hex(0x6f8db5);

inline constexpr Colour empty_pixel = from_hex(0x3f9bff);
inline constexpr Colour dart = from_hex(0xffd24a);
inline constexpr Colour kept = from_hex(0x45e08c);
inline constexpr Colour rejected = from_hex(0xff5c6c);
inline constexpr Colour coverage = from_hex(0x37304f);

inline constexpr Colour panel = from_hex(0x1a202a);
inline constexpr Colour control = from_hex(0x29323f);
inline constexpr Colour accent = from_hex(0x2f78cf);
inline constexpr Colour text = from_hex(0xdfe5ee);
inline constexpr Colour quiet_text = from_hex(0x8c99ab);
inline constexpr Colour error = from_hex(0x7a2630);

}  // namespace palette
}  // namespace dartfield::view
