// Files: writing points as data or pictures, and reading points, meshes, maps, polygons and tables
// of distances. Link `dartfield::io`. docs/formats.md describes each format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "dartfield/error.hpp"
#include "dartfield/map.hpp"
#include "dartfield/request.hpp"
#include "dartfield/space.hpp"

namespace dartfield {
struct Analysis;
}  // namespace dartfield

namespace dartfield::io {

/// What can be written, named by extension. `rps` holds only 2D float32; `svg` and `png` are
/// pictures.
enum class Format : std::uint8_t { npy, csv, xyz, ply, rps, geojson, svg, png };

/// The path that stands for CSV on standard output.
inline constexpr std::string_view standard_output = "-";

/// The format that the extension names, in any letter case. Standard output, and a pipe or device
/// that has no extension, take CSV. Throws `InvalidRequest`, listing the valid extensions.
[[nodiscard]] Format output_format(const std::filesystem::path& path);

/// How wide a picture draws its dots. Without the columns that it needs, each means `uniform`.
enum class DotSize : std::uint8_t {
    uniform,   ///< Half of `WriteOptions::radius`, so that a density map shows as a tone.
    by_class,  ///< Half of the least radius in the point's class: a tone for each class.
    by_point,  ///< The point's own radius, which shows the room that it keeps.
};

/// An SVG has 96 pixels to the inch, and a PNG its `Page::dpi`. A point is a 72nd of an inch.
enum class Unit : std::uint8_t { px, mm, cm, in, pt };

struct Length {
    double value = 0;
    Unit unit = Unit::px;
};

/// The suffix of a length: "px", "mm", "cm", "in" or "pt".
[[nodiscard]] std::string_view name(Unit unit);
/// Reads a finite length above 0, such as "210mm". A number without a suffix has the unit `bare`.
[[nodiscard]] std::optional<Length> parse_length(std::string_view text, Unit bare = Unit::px);

inline constexpr int max_png_side = 65536;

/// A picture to print or to plot: black dots of one size on white. The box is centred on the page,
/// as large as it can be with every dot whole.
struct Page {
    /// A side that is not given follows the shape of the box. Without either, the longer is 200 mm.
    std::optional<Length> width = std::nullopt;
    std::optional<Length> height = std::nullopt;
    /// A PNG's pixels to the inch, which it records. The default is 300, or none if its size is
    /// given in pixels.
    std::optional<double> dpi = std::nullopt;
    /// The width of a dot in the units of the box, such as `Stipples::dot`.
    double dot = 0;
    /// White dots on black.
    bool invert = false;
};

/// Throws `InvalidRequest` unless the page's size and resolution suit the box and the format. Its
/// dot is not read, so this can come before the work. Data formats are judged as SVG is.
void validate(const Page& page, const Box2& box, Format format);

/// The `Page::dot` or `Stippling::dot` that comes out so wide on the page. Throws as `validate`
/// does, and if the dot does not fit.
[[nodiscard]] double dot_in_box(Length dot, const Page& page, const Box2& box, Format format);

struct WriteOptions {
    /// The area that a picture shows. Data formats ignore it.
    Box2 box = {};
    /// The least distance between the points, which sizes a picture's dots. They need it or a page.
    double radius = 0;
    /// The most threads to use; 0 means one for each core. The bytes do not depend on it.
    int threads = 0;
    /// Called now and then on the calling thread with the share that is written, from 0 to 1. An
    /// exception that it throws ends the write and reaches the caller.
    std::function<void(double)> progress = nullptr;
    DotSize dot_size = DotSize::uniform;
    /// For a picture, in place of `radius` and `dot_size`. Data formats ignore it.
    std::optional<Page> page = std::nullopt;
    /// What a picture of 3D points shows with them, from host memory, in place of `box`. Without it
    /// the picture shows their bounds. Data formats ignore it.
    std::optional<Domain3> domain_3d = std::nullopt;
};

/// What the members of `Points` with these names give: each is empty, or has a value for each
/// point. `.csv`, `.ply` and `.geojson` hold them, and pictures give each class a colour.
template <Coordinate Real>
struct WriteColumns {
    std::span<const Real> radii{};
    std::span<const std::uint8_t> classes{};
    std::span<const std::uint32_t> faces{};
    std::span<const Point2<Real>> uv{};
    std::span<const Point3<Real>> normals{};
};

/// How a `PointTable` holds its file. A mapped one costs little more memory than its coordinates,
/// or none, but must not be written to while the table lasts.
enum class Hold : std::uint8_t { mapped, copied };

/// A file of points with all its columns, from which a `PointWriter` can copy rows.
class PointTable {
public:
    /// Reads what `read_points` does, and throws as it does.
    explicit PointTable(const std::filesystem::path& path, int threads = 0,
                        Hold hold = Hold::mapped);
    PointTable(PointTable&& other) noexcept;
    PointTable& operator=(PointTable&& other) noexcept;
    PointTable(const PointTable&) = delete;
    PointTable& operator=(const PointTable&) = delete;
    ~PointTable();

    /// The coordinates, in float32 if the file's are. Moving the table leaves the view valid.
    [[nodiscard]] Cloud cloud() const&;
    [[nodiscard]] Cloud cloud() const&& = delete;

    /// The other columns with these names, in any letter case, row by row. Empty unless each is
    /// there and holds a finite number in every row.
    [[nodiscard]] std::vector<double> numbers(const std::vector<std::string>& names) const;

private:
    friend class PointWriter;
    struct State;
    std::unique_ptr<State> state_;
};

/// One output, opened before its points exist so that a bad path is known at once.
///
/// The bytes go to a temporary file beside the target, which takes the target's name only when
/// `write` has succeeded. Until then an old file stays whole, and destroying the writer removes the
/// temporary one. Standard output, pipes and devices are written in place.
class PointWriter {
public:
    /// Throws `InvalidRequest` for an unknown extension or a place that cannot be written to, and
    /// `Error` for any other failure. Opening a named pipe waits for its reader.
    explicit PointWriter(const std::filesystem::path& path);
    PointWriter(PointWriter&& other) noexcept;
    PointWriter& operator=(PointWriter&& other) noexcept;
    PointWriter(const PointWriter&) = delete;
    PointWriter& operator=(const PointWriter&) = delete;
    ~PointWriter();

    [[nodiscard]] Format format() const;

    /// The file for a signal handler to unlink, since a signal runs no destructor. It is empty for
    /// an output that is written in place, and does not change while the writer lives.
    [[nodiscard]] const std::filesystem::path& temporary_path() const;

    /// Writes all the points, which must be finite, and puts the file in place. Call it once.
    ///
    /// Throws `InvalidRequest` for doubles or 3D in `.rps`, a column of the wrong length, a radius
    /// that is negative or not finite, or a picture without a valid box and radius or page, and
    /// `Error` if writing fails. A closed pipe and a file size limit raise SIGPIPE and SIGXFSZ as
    /// usual, so they become `Error` only in a program that ignores those signals.
    void write(std::span<const Point2<float>> points, const WriteOptions& options = {},
               const WriteColumns<float>& columns = {});
    void write(std::span<const Point2<double>> points, const WriteOptions& options = {},
               const WriteColumns<double>& columns = {});
    void write(std::span<const Point3<float>> points, const WriteOptions& options = {},
               const WriteColumns<float>& columns = {});
    void write(std::span<const Point3<double>> points, const WriteOptions& options = {},
               const WriteColumns<double>& columns = {});

    /// In place of `write`, copies these rows of a table, such as `Thinned::indices`, with their
    /// other columns and an `index`. Returns the names of the table's columns that a data format
    /// could not hold. Throws as `write` does, and if the table lacks a row.
    std::vector<std::string> write_rows(const PointTable& table,
                                        std::span<const std::uint64_t> rows,
                                        const WriteOptions& options = {});

    /// In place of `write`, draws what an `Analyzer` has found as one labelled picture, under a
    /// title in UTF-8. Throws as `write` does, and `InvalidRequest` unless the format is PNG.
    void write_report(const Analysis& analysis, std::string_view title = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The points of a file, in its order. There may be none, and every coordinate is finite.
struct PointCloud {
    std::vector<Point2<double>> xy;
    /// One for each point if the file has a z column; otherwise empty.
    std::vector<double> z;
    /// Whether the file declares its coordinates as float32. Plain text declares no type.
    bool float32 = false;

    /// 2 or 3.
    [[nodiscard]] int dimension() const { return z.empty() ? 2 : 3; }
};

/// Reads a `.npy`, `.csv`, `.xyz`, `.txt`, `.ply` or `.rps` file, by its extension in any letter
/// case, on at most `threads` threads; 0 means one for each core. "-" is standard input, which like
/// a pipe that has no extension is read as text.
///
/// Throws `InvalidRequest`, naming the file and the line or point, if the file is missing,
/// malformed, cut short or ambiguous, or holds a NaN or an infinity; `OutOfMemory` if its points do
/// not fit; and `Error` if reading fails.
[[nodiscard]] PointCloud read_points(const std::filesystem::path& path, int threads = 0);

/// Owns a mesh. Every coordinate is finite, and every index names a vertex.
struct TriangleMesh {
    std::vector<Point3<double>> vertices;
    std::vector<Triangle> triangles;

    /// A view, which lasts while the vectors do; moving the owner leaves it valid.
    [[nodiscard]] Mesh mesh() const& {
        return {cloud_of(vertices), triangles.data(), triangles.size()};
    }
    [[nodiscard]] Mesh mesh() const&& = delete;
};

/// Reads an `.obj`, `.ply`, `.stl`, `.off` or `.glb` file, by its extension in any letter case.
/// Vertices and faces keep the file's order, and a face of n corners becomes n - 2 triangles.
///
/// Throws as `read_points` does, and if there is no face or one names a vertex that is not there.
[[nodiscard]] TriangleMesh read_mesh(const std::filesystem::path& path);

/// Reads a `Surface::density` for a mesh of `vertex_count` vertices: a `.npy` array, a column of
/// text, or the vertex property `density`, or else `quality`, of a PLY file.
///
/// Throws as `read_points` does, and unless there is one value from 0 to 1 for each vertex.
[[nodiscard]] std::vector<float> read_vertex_density(const std::filesystem::path& path,
                                                     std::uint64_t vertex_count);

/// What a map is read for, which decides what its pixels mean.
enum class MapUse : std::uint8_t {
    density,  ///< The stored value from 0 to 1, times alpha; luma for a colour.
    spacing,  ///< An image's value from 0 to 1, or an array's as it is. Transparent is infinity.
    mask,     ///< Not 0 where the pixel is neither black nor fully transparent.
    picture,  ///< Luminance in linear light, from 0 for black to 1 for white; always `u16`.
};

/// Owns the texels of a map, packed by layer, row and column.
struct Image {
    using Texels = std::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>,
                                std::vector<float>, std::vector<double>>;

    int width = 0;
    int height = 0;
    int layers = 1;
    /// As in `Map`: true for an image file, and false for an array.
    bool is_top_first = false;
    Texels texels{};
    /// For a picture that is not wholly opaque, one for each texel, from 0 for transparent to 255;
    /// otherwise empty. The texels are not multiplied by it.
    std::vector<std::uint8_t> alpha{};

    /// Views, which last while the vectors do; moving the image leaves them valid.
    [[nodiscard]] Map map() const&;
    [[nodiscard]] std::optional<Map> alpha_map() const&;
    [[nodiscard]] Map map() const&& = delete;
    [[nodiscard]] std::optional<Map> alpha_map() const&& = delete;
};

/// Reads a PNG, JPEG, PBM, PGM, PPM or `.npy` file, known by its first bytes, and turns a
/// photograph upright. An array is indexed `[y, x]`, with any layers before them. "-" is standard
/// input.
///
/// Throws as `read_points` does. A value that the use cannot take is named, with its place.
[[nodiscard]] Image read_map(const std::filesystem::path& path, MapUse use);

/// Reads one or more maps of one size, in any mix of formats, as the layers of one.
[[nodiscard]] Image read_map_layers(std::span<const std::filesystem::path> paths, MapUse use);

/// Reads a `.npy` array indexed `[z, y, x]`, whose slices become the layers. Unlike `read_map`, it
/// takes any three sides, and nothing else.
[[nodiscard]] Image read_volume(const std::filesystem::path& path, MapUse use);

/// Owns the rings of a polygon.
class Polygon {
public:
    Polygon() = default;
    Polygon(Polygon&&) noexcept = default;
    Polygon& operator=(Polygon&&) noexcept = default;
    Polygon(const Polygon&) = delete;
    Polygon& operator=(const Polygon&) = delete;
    ~Polygon() = default;

    void add_ring(std::vector<Point2<double>> vertices, bool is_hole);

    /// For `Options::polygon`. It lasts until a ring is added; moving the polygon leaves it valid.
    [[nodiscard]] std::span<const Ring> rings() const& { return rings_; }
    [[nodiscard]] std::span<const Ring> rings() const&& = delete;

private:
    std::vector<std::vector<Point2<double>>> vertices_;
    std::vector<Ring> rings_;
};

/// Reads every `Polygon` and `MultiPolygon` of a GeoJSON file, in its order, each outline before
/// its holes. Coordinates are taken as planar. Throws as `read_points` does, and if there is none.
[[nodiscard]] Polygon read_polygon(const std::filesystem::path& path);

/// Reads a square text table, or either triangle of one with its diagonal, for
/// `Options::class_distances`. Labels are skipped. Throws as `read_points` does.
[[nodiscard]] std::vector<double> read_distances(const std::filesystem::path& path);

}  // namespace dartfield::io
