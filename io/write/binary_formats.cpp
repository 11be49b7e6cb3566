// NumPy's .npy, PLY and PSA's .rps: a header, then the points in binary.
#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <string>

#include "io/write/formats.hpp"
#include "io/write/rows.hpp"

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

/// Floats were widened, so narrowing them again is exact.
template <Coordinate Real>
void write_ply_rows(OutputFile& file, PointView points, const WriteOptions& options) {
    write_rows(file, points.size(), options, [=](char* out, std::size_t index) {
        const auto put = [&](auto value) {
            std::memcpy(out, &value, sizeof(value));
            out += sizeof(value);
        };
        for (const double coordinate : points[index]) put(static_cast<Real>(coordinate));
        if (points.has_radii()) put(static_cast<Real>(points.radius(index)));
        if (points.has_classes()) put(points.class_of(index));
        return out;
    });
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
    const std::string_view real = points.float32() ? "float" : "double";
    std::string header = fmt::format(
        "ply\n"
        "format binary_little_endian 1.0\n"
        "element vertex {0}\n"
        "property {1} x\n"
        "property {1} y\n",
        points.size(), real);
    if (points.has_radii()) header += fmt::format("property {} radius\n", real);
    if (points.has_classes()) header += "property uchar class\n";
    file.write(header + "end_header\n");

    if (!points.has_radii() && !points.has_classes()) {
        write_binary_rows(file, points, options);
    } else if (points.float32()) {
        write_ply_rows<float>(file, points, options);
    } else {
        write_ply_rows<double>(file, points, options);
    }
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
