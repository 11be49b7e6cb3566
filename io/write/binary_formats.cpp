// NumPy's .npy, PLY and PSA's .rps: a header, then the points in binary.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <string>

#include "io/write/formats.hpp"
#include "io/write/rows.hpp"

namespace dartfield::io {
namespace {

static_assert(std::endian::native == std::endian::little, "the headers promise little-endian");

void write_coordinates(OutputFile& file, PointView points, const WriteOptions& options) {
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

void write_binary_rows(OutputFile& file, PointView points, const WriteOptions& options) {
    if (points.columns().empty()) {
        write_coordinates(file, points, options);
        return;
    }
    const std::size_t point_bytes = points.point_bytes();
    std::size_t room = point_bytes;
    for (const Column& column : points.columns()) {
        room += column.longest() + (column.is_list() ? column.length_type().size : 0);
    }
    const auto format_row = [=](char* out, std::size_t index) {
        out = std::copy_n(&points.bytes()[index * point_bytes], point_bytes, out);
        for (const Column& column : points.columns()) {
            const std::string_view cell = column[index];
            if (column.is_list()) {
                const ScalarType& length_type = column.length_type();
                length_type.parse(fmt::to_string(cell.size() / column.type().size), out);
                out += length_type.size;
            }
            out = std::ranges::copy(cell, out).out;
        }
        return out;
    };
    write_rows(file, points.size(), options, format_row, room);
}

}  // namespace

void write_npy(OutputFile& file, PointView points, const WriteOptions& options) {
    // The data must start at a multiple of 64 bytes. 128 leaves room for any count.
    constexpr std::string_view magic_and_version("\x93NUMPY\x01\x00", 8);
    constexpr std::size_t header_size = 128 - magic_and_version.size() - 2;
    const std::string description =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                    points.float32() ? "<f4" : "<f8", points.size(),
                    points.dimension() + points.columns().size());
    file.write(fmt::format("{}{}{}{:<{}}\n", magic_and_version, static_cast<char>(header_size),
                           '\0', description, header_size - 1));
    write_binary_rows(file, points, options);
}

void write_ply(OutputFile& file, PointView points, const WriteOptions& options) {
    std::string header =
        fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n", points.size());
    for (const std::string_view axis : std::span(axis_names).first(points.dimension())) {
        header += fmt::format("property {} {}\n", real_type(points.float32()).names[1], axis);
    }
    for (const Column& column : points.columns()) {
        const std::string list =
            column.is_list() ? fmt::format("list {} ", column.length_type().names[1]) : "";
        header += fmt::format("property {}{} {}\n", list, column.type().names[1], column.name);
    }
    file.write(header + "end_header\n");
    write_binary_rows(file, points, options);
}

void write_rps(OutputFile& file, PointView points, const WriteOptions& options) {
    if (points.dimension() == 3) {
        throw InvalidRequest(fmt::format(
            "{} holds pairs of x and y, and these points are 3D; write .npy or .ply", file.name()));
    }
    if (!points.float32()) {
        throw InvalidRequest(
            fmt::format("{} holds float32, and rounding float64 points would break their spacing; "
                        "give float32 points, or write .npy",
                        file.name()));
    }
    write_binary_rows(file, points, options);
}

}  // namespace dartfield::io
