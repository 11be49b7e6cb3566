// The header of a NumPy array (numpy.lib.format, versions 1 to 3).
#pragma once

#include <bit>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/input_file.hpp"

namespace dartfield::io {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

/// Its views point into the file.
struct NpyArray {
    /// A mark of the byte order and a type, such as "<f8".
    std::string_view dtype;
    std::vector<std::size_t> shape;
    /// For messages.
    std::string quoted_shape;
    /// The first index varies fastest.
    bool is_fortran_order = false;
    std::string_view data;

    [[nodiscard]] std::string_view type_name() const { return dtype.substr(dtype.empty() ? 0 : 1); }
    [[nodiscard]] std::endian byte_order() const {
        return dtype.starts_with('>') ? std::endian::big : std::endian::little;
    }
};

/// Throws `InvalidRequest` if the header is malformed. The caller judges the type and the shape.
[[nodiscard]] NpyArray parse_npy(const InputFile& file);

/// Throws `InvalidRequest` unless the data is exactly `count` items, which it calls `noun`.
void require_items(const InputFile& file, const NpyArray& array, std::size_t count,
                   std::size_t item_size, std::string_view noun);

}  // namespace dartfield::io
