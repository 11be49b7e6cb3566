// CSV, XYZ and GeoJSON (RFC 7946). "{}" prints the shortest digits that read back as the same
// double.
#include "io/write/formats.hpp"
#include "io/write/rows.hpp"

namespace dartfield::io {
namespace {

char* format_properties(char* out, PointView points, std::size_t index) {
    if (points.has_radii()) {
        out = fmt::format_to(out, FMT_COMPILE(R"("radius":{})"), points.radius(index));
    }
    if (!points.has_classes()) return out;
    if (points.has_radii()) *out++ = ',';
    return fmt::format_to(out, FMT_COMPILE(R"("class":{})"), points.class_of(index));
}

}  // namespace

void write_csv(OutputFile& file, PointView points, const WriteOptions& options) {
    file.write(fmt::format("x,y{}{}\n", points.has_radii() ? ",radius" : "",
                           points.has_classes() ? ",class" : ""));
    write_rows(file, points.size(), options, [=](char* out, std::size_t index) {
        const auto [x, y] = points[index];
        out = fmt::format_to(out, FMT_COMPILE("{},{}"), x, y);
        if (points.has_radii()) out = fmt::format_to(out, FMT_COMPILE(",{}"), points.radius(index));
        if (points.has_classes()) {
            out = fmt::format_to(out, FMT_COMPILE(",{}"), points.class_of(index));
        }
        *out++ = '\n';
        return out;
    });
}

// It has no header, so every reader would take a third column for z.
void write_xyz(OutputFile& file, PointView points, const WriteOptions& options) {
    write_rows(file, points.size(), options, [=](char* out, std::size_t index) {
        const auto [x, y] = points[index];
        return fmt::format_to(out, FMT_COMPILE("{} {}\n"), x, y);
    });
}

// A feature for each point rather than one MultiPoint, so that a GIS can select and label them.
void write_geojson(OutputFile& file, PointView points, const WriteOptions& options) {
    file.write(R"({"type":"FeatureCollection","features":[)");
    write_rows(file, points.size(), options, [=](char* out, std::size_t index) {
        const auto [x, y] = points[index];
        if (index > 0) *out++ = ',';
        out = fmt::format_to(out, FMT_COMPILE("\n"
                                              R"({{"type":"Feature","properties":{{)"));
        out = format_properties(out, points, index);
        return fmt::format_to(
            out, FMT_COMPILE(R"(}},"geometry":{{"type":"Point","coordinates":[{},{}]}}}})"), x, y);
    });
    file.write("\n]}\n");
}

}  // namespace dartfield::io
