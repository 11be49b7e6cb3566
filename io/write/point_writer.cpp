// Picks the format that a path names, and runs it.
#include <array>
#include <cmath>
#include <utility>

#include "dartfield/io.hpp"
#include "io/extension.hpp"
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
PointView checked_view(std::span<const Point2<Real>> points, const WriteColumns<Real>& columns) {
    for (const std::size_t size : {columns.radii.size(), columns.classes.size()}) {
        if (size == 0 || size == points.size()) continue;
        throw InvalidRequest(
            fmt::format("a column has {} values for {} points; give one for each, or none", size,
                        points.size()));
    }
    for (const Real radius : columns.radii) {
        if (std::isfinite(radius) && radius >= 0) continue;
        throw InvalidRequest(
            fmt::format("a point's radius is {}; give finite ones, of 0 or more", radius));
    }
    return {points, columns};
}

}  // namespace

Format output_format(const std::filesystem::path& path) {
    return find_by_extension(writers, path, "write").format;
}

struct PointWriter::State {
    explicit State(const std::filesystem::path& path)
        : writer(find_by_extension(writers, path, "write")), file(path) {}

    void write(PointView points, const WriteOptions& options) {
        // A second write would follow whatever the first left behind.
        if (std::exchange(used, true)) {
            throw InvalidRequest(file.name() + " has had its one write; open a new writer");
        }
        const bool is_picture = writer.format == Format::svg || writer.format == Format::png;
        if (is_picture && options.page && points.has_classes()) {
            throw InvalidRequest("a page has one ink, so it cannot show classes: leave them out");
        }
        writer.write(file, points, options);
        if (options.progress) options.progress(1);
        file.commit();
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
    state_->write(checked_view(points, columns), options);
}

void PointWriter::write(std::span<const Point2<double>> points, const WriteOptions& options,
                        const WriteColumns<double>& columns) {
    state_->write(checked_view(points, columns), options);
}

}  // namespace dartfield::io
