// Turns the pixels of an image file into texels. It takes a row at a time, so a photograph is never
// held in colour.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "dartfield/io.hpp"

namespace dartfield::io {

struct PixelLayout {
    int width = 0;
    int height = 0;
    /// Grey; grey and alpha; RGB; or RGB and alpha.
    int channels = 1;
    /// The sample that stands for white, and for opaque. None may be larger.
    unsigned max_sample = 255;

    [[nodiscard]] bool has_colour() const { return channels >= 3; }
    [[nodiscard]] bool has_alpha() const { return channels % 2 == 0; }
    [[nodiscard]] std::size_t row_samples() const { return std::size_t{1} * width * channels; }
};

/// The texel nearest to `value`, which for a whole number is a share from 0 to 1 of its largest.
template <typename Value, std::floating_point Real>
Value to_texel(Real value) {
    if constexpr (std::integral<Value>) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is a slow call.
        return static_cast<Value>(value * std::numeric_limits<Value>::max() + Real{0.5});
    } else {
        return static_cast<Value>(value);
    }
}

class ImageBuilder {
public:
    ImageBuilder(const PixelLayout& layout, MapUse use);

    /// Takes the next row, from the top. `Sample` is `std::uint8_t` or `std::uint16_t`.
    template <typename Sample>
    void add_row(std::span<const Sample> samples);

    /// Call it once every row is in.
    [[nodiscard]] Image finish() &&;

private:
    template <typename Sample>
    void find_tones(std::span<const Sample> samples);
    template <typename Sample>
    void apply_alpha(std::span<const Sample> samples);

    PixelLayout layout_;
    MapUse use_;
    /// What each sample stands for, from 0 to 1.
    std::vector<float> levels_;
    /// The row in hand.
    std::vector<float> tones_;
    Image image_;
};

}  // namespace dartfield::io
