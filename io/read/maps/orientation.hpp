// A camera stores its rows as the sensor lay, and notes in the Exif data which way was up.
#pragma once

#include <string_view>

#include "dartfield/io.hpp"

namespace dartfield::io {

/// What comes before the Exif data in a JPEG, and not in a PNG.
inline constexpr std::string_view exif_prefix("Exif\0\0", 6);

/// Applies the orientation in `exif`, which is without its prefix. If there is none, or the data is
/// damaged, the image stays as it is, as it does in a viewer.
void turn_upright(Image& image, std::string_view exif);

}  // namespace dartfield::io
