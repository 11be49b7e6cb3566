// One function for each format of map. None allocates for more pixels than the file could hold.
#pragma once

#include <cstdint>

#include "dartfield/io.hpp"
#include "io/read/input_file.hpp"

namespace dartfield::io {

Image read_png(const InputFile& file, MapUse use);
Image read_jpeg(const InputFile& file, MapUse use);
Image read_netpbm(const InputFile& file, MapUse use);

enum class ArrayShape : std::uint8_t {
    map,     ///< `[y, x]`, or with layers before them.
    volume,  ///< `[z, y, x]`.
    list,    ///< One value for each vertex of a mesh, as one row of any length.
};
Image read_array_map(const InputFile& file, MapUse use, ArrayShape shape);

/// Throws `InvalidRequest` unless a map can be of the size that the file's header declares.
void require_map_size(const InputFile& file, std::uint64_t width, std::uint64_t height);

/// Throws `InvalidRequest` for a file that ends before its pixels do.
[[noreturn]] void refuse_missing_pixels(const InputFile& file, std::uint64_t width,
                                        std::uint64_t height);

}  // namespace dartfield::io
