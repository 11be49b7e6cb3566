// Colours and light.
#pragma once

#include <cstddef>
#include <functional>

#include "io/write/dot_style.hpp"
#include "io/write/png_encoder.hpp"
#include "io/write/scene/depth_buffer.hpp"
#include "io/write/scene/stage.hpp"

namespace dartfield::io {

/// Towards the lamp, which is over the viewer's left shoulder.
inline constexpr Seen lamp{-0.42, -0.56, -0.714};

inline constexpr std::size_t paint_count = 256;

/// A ball's paint goes by its class, or else by its height. On a surface they all have the same.
[[nodiscard]] std::size_t paint_of(const Stage& stage, std::size_t ball);

/// A ball's colour where the cosine between its normal and the lamp is `facing`.
[[nodiscard]] Colour lit_paint(const Stage& stage, std::size_t paint, double facing);

/// Encodes all that has been drawn.
void encode(const Stage& stage, const DepthBuffer& buffer, int threads,
            const std::function<void(double)>& progress, PngEncoder& encoder);

}  // namespace dartfield::io
