// One function for each format that can be written. All but PNG are a head, a row for each point
// and a tail.
#pragma once

#include "dartfield/io.hpp"
#include "io/write/output_file.hpp"
#include "io/write/point_view.hpp"

namespace dartfield::io {

constexpr bool is_picture(Format format) {
    return format == Format::svg || format == Format::png;
}

constexpr bool names_columns(Format format) {
    return format == Format::csv || format == Format::ply || format == Format::geojson;
}

// A data format writes every column that it is given. Only CSV and GeoJSON can take text, and they
// and PLY lists.
void write_npy(OutputFile& file, PointView points, const WriteOptions& options);
void write_ply(OutputFile& file, PointView points, const WriteOptions& options);
void write_rps(OutputFile& file, PointView points, const WriteOptions& options);

void write_csv(OutputFile& file, PointView points, const WriteOptions& options);
void write_xyz(OutputFile& file, PointView points, const WriteOptions& options);
void write_geojson(OutputFile& file, PointView points, const WriteOptions& options);

void write_svg(OutputFile& file, PointView points, const WriteOptions& options);
void write_png(OutputFile& file, PointView points, const WriteOptions& options);

// Pictures of 3D points.
void write_scene_svg(OutputFile& file, PointView points, const WriteOptions& options);
void write_scene_png(OutputFile& file, PointView points, const WriteOptions& options);

void write_report_png(OutputFile& file, const Analysis& analysis, std::string_view title);

}  // namespace dartfield::io
