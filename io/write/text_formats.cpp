// CSV, XYZ and GeoJSON (RFC 7946). "{}" prints the shortest digits that read back as the same
// double.
#include "io/write/formats.hpp"
#include "io/write/text_rows.hpp"

namespace dartfield::io {
namespace {

void write_columns(OutputFile& file, PointView points, const WriteOptions& options,
                   char separator) {
    write_text_rows(file, points.size(), options, [=](char* out, std::size_t index) {
        const auto [x, y] = points[index];
        return fmt::format_to(out, FMT_COMPILE("{}{}{}\n"), x, separator, y);
    });
}

}  // namespace

void write_csv(OutputFile& file, PointView points, const WriteOptions& options) {
    file.write("x,y\n");
    write_columns(file, points, options, ',');
}

void write_xyz(OutputFile& file, PointView points, const WriteOptions& options) {
    write_columns(file, points, options, ' ');
}

// A feature for each point rather than one MultiPoint, so that a GIS can select and label them.
void write_geojson(OutputFile& file, PointView points, const WriteOptions& options) {
    file.write(R"({"type":"FeatureCollection","features":[)");
    write_text_rows(file, points.size(), options, [=](char* out, std::size_t index) {
        const auto [x, y] = points[index];
        if (index > 0) *out++ = ',';
        return fmt::format_to(out,
                              FMT_COMPILE("\n"
                                          R"({{"type":"Feature","properties":{{}},"geometry":)"
                                          R"({{"type":"Point","coordinates":[{},{}]}}}})"),
                              x, y);
    });
    file.write("\n]}\n");
}

}  // namespace dartfield::io
