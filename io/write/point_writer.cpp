// Picks the format that a path names, and runs it.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "dartfield/io.hpp"
#include "io/extension.hpp"
#include "io/write/fit_columns.hpp"
#include "io/write/formats.hpp"

namespace dartfield::io {
namespace {

struct Writer {
    std::string_view extension;
    Format format;
    void (*write)(OutputFile&, PointView, const WriteOptions&);
};

constexpr std::array<Writer, 8> writers{{
    {".npy", Format::npy, write_npy},
    {".csv", Format::csv, write_csv},
    {".xyz", Format::xyz, write_xyz},
    {".ply", Format::ply, write_ply},
    {".rps", Format::rps, write_rps},
    {".geojson", Format::geojson, write_geojson},
    {".svg", Format::svg, write_svg},
    {".png", Format::png, write_png},
}};

template <Coordinate Real>
void check_columns(const WriteColumns<Real>& columns, std::size_t count) {
    for (const std::size_t size :
         {columns.radii.size(), columns.classes.size(), columns.faces.size(), columns.uv.size(),
          columns.normals.size()}) {
        if (size == 0 || size == count) continue;
        throw InvalidRequest(fmt::format(
            "a column has {} values for {} points; give one for each, or none", size, count));
    }
    for (const Real radius : columns.radii) {
        if (std::isfinite(radius) && radius >= 0) continue;
        throw InvalidRequest(
            fmt::format("a point's radius is {}; give finite ones, of 0 or more", radius));
    }
}

template <Coordinate Real>
std::vector<Column> named_columns(const WriteColumns<Real>& given) {
    std::vector<Column> columns;
    const auto add = [&](auto values, const ScalarType& type,
                         std::initializer_list<const char*> names) {
        if (values.empty()) return;
        const auto* first = reinterpret_cast<const char*>(values.data());
        for (const char* const name : names) {
            columns.emplace_back(name, type, first, sizeof(values[0]));
            first += type.size;
        }
    };
    const ScalarType& real = real_type(std::same_as<Real, float>);
    add(given.radii, real, {"radius"});
    add(given.classes, *find_scalar_type("u1"), {"class"});
    add(given.faces, *find_scalar_type("u4"), {"face"});
    add(given.uv, real, {"u", "v"});
    add(given.normals, real, {"nx", "ny", "nz"});
    return columns;
}

/// The coordinates of these rows, packed.
template <Coordinate Real>
FilePoints copy_rows(const FilePoints& points, RowIndices rows) {
    const std::size_t dimension = points.cloud.dimension;
    std::vector<Real> coordinates;
    coordinates.reserve(rows.size() * dimension);
    for (const std::uint64_t row : rows) {
        if (row >= points.cloud.count) {
            throw InvalidRequest(
                fmt::format("there is no row {} among {}; give indices into the table's cloud", row,
                            points.cloud.count));
        }
        std::copy_n(point_of<Real>(points.cloud, row), dimension, std::back_inserter(coordinates));
    }
    FilePoints copy;
    copy.own(std::move(coordinates), dimension);
    return copy;
}

}  // namespace

Format output_format(const std::filesystem::path& path) {
    return find_by_extension(writers, path, "write").format;
}

struct PointWriter::State {
    explicit State(const std::filesystem::path& path)
        : writer(find_by_extension(writers, path, "write")), file(path) {}

    template <Coordinate Real>
    void write(const Cloud& points, const WriteOptions& options,
               const WriteColumns<Real>& columns) {
        check_columns(columns, points.count);
        if (names_columns(writer.format)) {
            write(PointView(points, named_columns(columns)), options);
        } else {
            write(PointView(points, columns), options);
        }
    }

    void write(PointView points, const WriteOptions& options) {
        begin();
        if (is_picture(writer.format) && options.page && points.has_classes()) {
            throw InvalidRequest("a page has one ink, so it cannot show classes: leave them out");
        }
        if (is_picture(writer.format) && points.dimension() == 3) {
            if (options.page) throw InvalidRequest("a page shows only 2D points: leave it out");
            (writer.format == Format::png ? write_scene_png : write_scene_svg)(file, points,
                                                                               options);
        } else {
            writer.write(file, points, options);
        }
        if (options.progress) options.progress(1);
        file.commit();
    }

    void begin() {
        // A second write would follow whatever the first left behind.
        if (std::exchange(used, true)) {
            throw InvalidRequest(file.name() + " has had its one write; open a new writer");
        }
    }

    Writer writer;
    OutputFile file;
    bool used = false;
};

PointWriter::PointWriter(const std::filesystem::path& path)
    : state_(std::make_unique<State>(path)) {}
PointWriter::PointWriter(PointWriter&&) noexcept = default;
PointWriter& PointWriter::operator=(PointWriter&&) noexcept = default;
PointWriter::~PointWriter() = default;

Format PointWriter::format() const {
    return state_->writer.format;
}

const std::filesystem::path& PointWriter::temporary_path() const {
    return state_->file.temporary_path();
}

void PointWriter::write(std::span<const Point2<float>> points, const WriteOptions& options,
                        const WriteColumns<float>& columns) {
    state_->write(cloud_of(points), options, columns);
}

void PointWriter::write(std::span<const Point2<double>> points, const WriteOptions& options,
                        const WriteColumns<double>& columns) {
    state_->write(cloud_of(points), options, columns);
}

void PointWriter::write(std::span<const Point3<float>> points, const WriteOptions& options,
                        const WriteColumns<float>& columns) {
    state_->write(cloud_of(points), options, columns);
}

void PointWriter::write(std::span<const Point3<double>> points, const WriteOptions& options,
                        const WriteColumns<double>& columns) {
    state_->write(cloud_of(points), options, columns);
}

std::vector<std::string> PointWriter::write_rows(const PointTable& table, RowIndices rows,
                                                 const WriteOptions& options) {
    const FilePoints& points = table.state_->points;
    const FilePoints kept =
        points.cloud.is_float32 ? copy_rows<float>(points, rows) : copy_rows<double>(points, rows);
    const FittedColumns fitted =
        is_picture(format()) ? FittedColumns() : fit_columns(points, rows, format());
    state_->write(PointView(kept.cloud, fitted.columns), options);
    return fitted.left_out;
}

void PointWriter::write_report(const Analysis& analysis, std::string_view title) {
    if (format() != Format::png) {
        throw InvalidRequest(state_->file.name() + " cannot hold a report: end the name with .png");
    }
    state_->begin();
    write_report_png(state_->file, analysis, title);
    state_->file.commit();
}

}  // namespace dartfield::io
