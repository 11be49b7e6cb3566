// Pixels as OpenGL holds them, to a PNG file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <utility>

#include "io/write/png_encoder.hpp"

namespace dartfield::view {

/// Grey or RGB samples, from the lowest row up. Throws as `io::PointWriter` does.
inline void write_png(const std::filesystem::path& path, std::span<const std::uint8_t> samples,
                      int width, int height) {
    const std::size_t row_size = samples.size() / height;
    io::OutputFile file(path);
    io::PngEncoder encoder(file);
    encoder.begin(width, height, std::cmp_greater(row_size, width));
    for (int row = height - 1; row >= 0; --row)
        encoder.write(samples.subspan(row * row_size, row_size));
    encoder.finish();
    file.commit();
}

}  // namespace dartfield::view
