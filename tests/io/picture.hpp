// A PNG that has been read back.
#pragma once

#include <png.h>

#include <numeric>

#include "tests/io/scratch.hpp"

namespace dartfield::io::test {

inline constexpr int paper = 0xff;
inline constexpr int ink = 0x1a;

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> greys{};

    [[nodiscard]] int at(int column, int row) const { return greys.at(row * width + column); }
    /// In pixels.
    [[nodiscard]] double inked_area() const {
        const auto add = [](double sum, int grey) { return sum + (paper - grey); };
        return std::accumulate(greys.begin(), greys.end(), 0.0, add) / (paper - ink);
    }
};

/// In `PNG_FORMAT_RGB`, each pixel is three columns of the result.
inline Picture decode(const std::string& bytes, png_uint_32 format = PNG_FORMAT_GRAY) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    REQUIRE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
    image.format = format;
    Picture picture{static_cast<int>(PNG_IMAGE_ROW_STRIDE(image)), static_cast<int>(image.height)};
    picture.greys.resize(PNG_IMAGE_SIZE(image));
    REQUIRE(png_image_finish_read(&image, nullptr, picture.greys.data(), 0, nullptr));
    return picture;
}

}  // namespace dartfield::io::test
