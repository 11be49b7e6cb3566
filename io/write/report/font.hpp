// The shapes of letters, in the font that is built in.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace dartfield::io {

/// One line of text, as the share of each pixel that is inked, out of 255.
struct Lettering {
    int width = 0;
    int height = 0;
    /// The row that the letters stand on, from the top.
    int baseline = 0;
    std::vector<std::uint8_t> coverage;
};

/// `size` is the em, in pixels. Text that is wider than `room` ends in an ellipsis, and a byte that
/// is not UTF-8 shows as U+FFFD.
[[nodiscard]] Lettering letter(std::string_view text, int size, int room);

}  // namespace dartfield::io
