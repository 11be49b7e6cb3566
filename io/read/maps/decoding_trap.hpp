// What a failure of libpng or libjpeg means while reading.
#pragma once

#include <fmt/format.h>

#include <string_view>

#include "io/error_trap.hpp"
#include "io/read/input_file.hpp"

namespace dartfield::io {

/// Throws `InvalidRequest`, naming the file.
inline ErrorTrap decoding_trap(const InputFile& file, std::string_view format) {
    return ErrorTrap([&file, format](std::string_view reason) {
        file.refuse(
            fmt::format("the {} cannot be decoded ({}); copy or save it again", format, reason));
    });
}

}  // namespace dartfield::io
