#include "io/read/maps/image_builder.hpp"

#include <algorithm>
#include <cmath>

namespace dartfield::io {
namespace {

/// Green takes the rest.
struct ColourWeights {
    float red;
    float blue;
};

/// ITU-R BT.601, which is what JPEG stores and what image libraries mean by grey.
constexpr ColourWeights luma{0.299F, 0.114F};
/// ITU-R BT.709, whose primaries sRGB shares.
constexpr ColourWeights luminance{0.2126F, 0.0722F};

/// IEC 61966-2-1.
double decode_srgb(double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

std::vector<float> make_levels(unsigned max_sample, MapUse use) {
    std::vector<float> levels(max_sample + 1);
    for (unsigned sample = 0; sample <= max_sample; ++sample) {
        const double share = static_cast<double>(sample) / max_sample;
        levels[sample] = static_cast<float>(use == MapUse::picture ? decode_srgb(share) : share);
    }
    return levels;
}

/// The narrowest type that is exact, or else ample. A spacing needs floats, for infinity and for
/// the digits of its smallest values.
Image::Texels choose_texels(const PixelLayout& layout, MapUse use) {
    const auto is_exact_in = [&](unsigned largest) {
        return layout.channels == 1 && use != MapUse::picture && largest % layout.max_sample == 0;
    };
    if (use == MapUse::mask || is_exact_in(0xff)) return std::vector<std::uint8_t>();
    if (use != MapUse::spacing || is_exact_in(0xffff)) return std::vector<std::uint16_t>();
    return std::vector<float>();
}

}  // namespace

ImageBuilder::ImageBuilder(const PixelLayout& layout, MapUse use)
    : layout_(layout),
      use_(use),
      levels_(make_levels(layout.max_sample, use)),
      tones_(layout.width),
      image_{.width = layout.width,
             .height = layout.height,
             .is_top_first = true,
             .texels = choose_texels(layout, use)} {
    // Reserved and not filled, so a damaged file touches memory only for the rows that it has.
    const std::size_t size = std::size_t{1} * layout.width * layout.height;
    std::visit([&](auto& values) { values.reserve(size); }, image_.texels);
    if (use == MapUse::picture && layout.has_alpha()) image_.alpha.reserve(size);
}

template <typename Sample>
void ImageBuilder::add_row(std::span<const Sample> samples) {
    find_tones(samples);
    if (layout_.has_alpha()) apply_alpha(samples);
    if (use_ == MapUse::mask) {
        for (float& tone : tones_) tone = tone > 0 ? 1 : 0;
    }
    std::visit(
        [&]<typename Value>(std::vector<Value>& values) {
            values.resize(values.size() + tones_.size());
            std::ranges::transform(tones_, values.end() - layout_.width,
                                   [](float tone) { return to_texel<Value>(tone); });
        },
        image_.texels);
}

template void ImageBuilder::add_row(std::span<const std::uint8_t>);
template void ImageBuilder::add_row(std::span<const std::uint16_t>);

Image ImageBuilder::finish() && {
    if (std::ranges::all_of(image_.alpha, [](std::uint8_t alpha) { return alpha == 0xff; })) {
        image_.alpha = std::vector<std::uint8_t>();
    }
    return std::move(image_);
}

template <typename Sample>
void ImageBuilder::find_tones(std::span<const Sample> samples) {
    const ColourWeights weights = use_ == MapUse::picture ? luminance : luma;
    const Sample* pixel = samples.data();
    for (float& tone : tones_) {
        if (layout_.has_colour()) {
            // In this form a grey comes out exactly as it went in.
            const float green = levels_[pixel[1]];
            tone = green + weights.red * (levels_[pixel[0]] - green) +
                   weights.blue * (levels_[pixel[2]] - green);
        } else {
            tone = levels_[pixel[0]];
        }
        pixel += layout_.channels;
    }
}

template <typename Sample>
void ImageBuilder::apply_alpha(std::span<const Sample> samples) {
    const auto opaque = static_cast<float>(layout_.max_sample);
    for (std::size_t column = 0; column < tones_.size(); ++column) {
        const float alpha = samples[(column + 1) * layout_.channels - 1] / opaque;
        if (use_ == MapUse::picture) {
            image_.alpha.push_back(to_texel<std::uint8_t>(alpha));
        } else if (use_ != MapUse::spacing) {
            tones_[column] *= alpha;
        } else if (alpha == 0) {
            tones_[column] = std::numeric_limits<float>::infinity();
        }
    }
}

}  // namespace dartfield::io
