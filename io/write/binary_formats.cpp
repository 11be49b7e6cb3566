// NumPy's .npy, PLY and PSA's .rps: a header, then the points as they lie in memory.
#include <fmt/format.h>

#include <bit>
#include <string>

#include "io/write/formats.hpp"

namespace dartfield::io {
namespace {

static_assert(std::endian::native == std::endian::little, "the headers promise little-endian");

void write_binary_rows(OutputFile& file, PointView points, const WriteOptions& options) {
    // In pieces only so that progress can be reported.
    constexpr std::size_t piece = std::size_t{16} << 20;
    const std::string_view bytes = points.bytes();
    for (std::size_t done = 0; done < bytes.size(); done += piece) {
        if (options.progress) {
            options.progress(static_cast<double>(done) / static_cast<double>(bytes.size()));
        }
        file.write(bytes.substr(done, piece));
    }
}

}  // namespace

void write_npy(OutputFile& file, PointView points, const WriteOptions& options) {
    // The data must start at a multiple of 64 bytes. 128 leaves room for any count.
    constexpr std::string_view magic_and_version("\x93NUMPY\x01\x00", 8);
    constexpr std::size_t header_size = 128 - magic_and_version.size() - 2;
    const std::string description =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, 2), }}",
                    points.float32() ? "<f4" : "<f8", points.size());
    file.write(fmt::format("{}{}{}{:<{}}\n", magic_and_version, static_cast<char>(header_size),
                           '\0', description, header_size - 1));
    write_binary_rows(file, points, options);
}

void write_ply(OutputFile& file, PointView points, const WriteOptions& options) {
    file.write(
        fmt::format("ply\n"
                    "format binary_little_endian 1.0\n"
                    "element vertex {0}\n"
                    "property {1} x\n"
                    "property {1} y\n"
                    "end_header\n",
                    points.size(), points.float32() ? "float" : "double"));
    write_binary_rows(file, points, options);
}

void write_rps(OutputFile& file, PointView points, const WriteOptions& options) {
    if (!points.float32()) {
        throw InvalidRequest(
            fmt::format("{} holds float32, and rounding float64 points would break their spacing; "
                        "sample in float32, or write .npy",
                        file.name()));
    }
    write_binary_rows(file, points, options);
}

}  // namespace dartfield::io
