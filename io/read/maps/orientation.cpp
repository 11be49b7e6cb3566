#include "io/read/maps/orientation.hpp"

#include <libexif/exif-data.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <string>
#include <utility>

namespace dartfield::io {
namespace {

/// The stored image is mirrored first, and then transposed.
struct Orientation {
    bool mirror_columns = false;
    bool mirror_rows = false;
    bool transpose = false;

    bool operator==(const Orientation&) const = default;
};

/// For the values 1 to 8 of the tag.
constexpr std::array<Orientation, 8> orientations{{
    {false, false, false},
    {true, false, false},
    {true, true, false},
    {false, true, false},
    {false, false, true},
    {false, true, true},
    {true, true, true},
    {true, false, true},
}};

Orientation find_orientation(std::string_view exif) {
    if (exif.empty()) return {};
    const std::string block = std::string(exif_prefix).append(exif);
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()),
                                static_cast<unsigned>(block.size())),
        exif_data_unref);
    if (!data) throw std::bad_alloc();

    // The other directory that may have the tag describes the thumbnail.
    const ExifEntry* const entry =
        exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < sizeof(ExifShort)) return {};
    const ExifShort value = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
    return value >= 1 && value <= orientations.size() ? orientations[value - 1] : Orientation{};
}

template <typename Value>
void turn(std::vector<Value>& values, std::ptrdiff_t width, std::ptrdiff_t height,
          Orientation orientation) {
    const Value* const corner = values.data() + (orientation.mirror_columns ? width - 1 : 0) +
                                (orientation.mirror_rows ? (height - 1) * width : 0);
    std::ptrdiff_t step_right = orientation.mirror_columns ? -1 : 1;
    std::ptrdiff_t step_down = orientation.mirror_rows ? -width : width;
    if (orientation.transpose) {
        std::swap(step_right, step_down);
        std::swap(width, height);
    }

    // In bands of rows, so that a transposition uses the whole of each cache line that it reads.
    constexpr std::ptrdiff_t band = 16;
    std::vector<Value> turned(values.size());
    for (std::ptrdiff_t top = 0; top < height; top += band) {
        const std::ptrdiff_t bottom = std::min(top + band, height);
        for (std::ptrdiff_t column = 0; column < width; ++column) {
            for (std::ptrdiff_t row = top; row < bottom; ++row) {
                turned[row * width + column] = corner[row * step_down + column * step_right];
            }
        }
    }
    values = std::move(turned);
}

}  // namespace

void turn_upright(Image& image, std::string_view exif) {
    const Orientation orientation = find_orientation(exif);
    if (orientation == Orientation{}) return;
    const auto apply = [&](auto& values) { turn(values, image.width, image.height, orientation); };
    std::visit(apply, image.texels);
    if (!image.alpha.empty()) apply(image.alpha);
    if (orientation.transpose) std::swap(image.width, image.height);
}

}  // namespace dartfield::io
