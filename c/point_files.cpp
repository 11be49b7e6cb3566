// Writing and reading point files.
#include <string>
#include <vector>

#include "c/domain.hpp"
#include "c/page.hpp"
#include "c/status.hpp"
#include "c/writer.hpp"
#include "dartfield/io.hpp"

using namespace dartfield;
using namespace dartfield::c;

struct dartfield_cloud {
    io::PointCloud cloud;
};

struct dartfield_point_table {
    io::PointTable table;
};

static_assert(io::DotSize{DARTFIELD_DOT_SIZE_UNIFORM} == io::DotSize::uniform &&
              io::DotSize{DARTFIELD_DOT_SIZE_BY_CLASS} == io::DotSize::by_class &&
              io::DotSize{DARTFIELD_DOT_SIZE_BY_POINT} == io::DotSize::by_point);

namespace {

int dimension_to_write(const dartfield_write_options& given) {
    if (given.dimension == 0) return given.domain && is_in_space(given.domain) ? 3 : 2;
    if (given.dimension == 2 || given.dimension == 3) return given.dimension;
    throw InvalidRequest("the dimension is " + std::to_string(given.dimension) + ": give 2 or 3");
}

io::WriteOptions to_write_options(const dartfield_write_options& given, int dimension) {
    check_choice(given.dot_size, DARTFIELD_DOT_SIZE_BY_POINT, "dot size");
    io::WriteOptions options{.radius = given.radius,
                             .threads = given.threads,
                             .progress = to_progress(given.progress),
                             .dot_size = static_cast<io::DotSize>(given.dot_size)};
    if (given.page) options.page = to_page(given.page);
    if (given.domain && dimension == 2) options.box = to_box(given.domain);
    if (given.domain && dimension == 3) options.domain_3d = to_domain_3d(given.domain);
    return options;
}

template <Coordinate Real, std::size_t Dimension>
void write_points(io::PointWriter& writer, const void* points, size_t count,
                  const dartfield_write_options& given) {
    writer.write(
        required_array(static_cast<const std::array<Real, Dimension>*>(points), count, "points"),
        to_write_options(given, Dimension),
        {.radii = optional_column<Real>(given.radii, count),
         .classes = optional_column<std::uint8_t>(given.classes, count),
         .faces = optional_column<std::uint32_t>(given.faces, count),
         .uv = optional_column<Point2<Real>>(given.uv, count),
         .normals = optional_column<Point3<Real>>(given.normals, count)});
}

}  // namespace

dartfield_status dartfield_output_format(const char* path, dartfield_format* format) {
    return guarded([&] {
        required(format, "format") =
            static_cast<dartfield_format>(io::output_format(&required(path, "path")));
    });
}

dartfield_status dartfield_writer_create(const char* path, dartfield_writer** writer) {
    return create(writer, "writer", [&] { return io::PointWriter(&required(path, "path")); });
}

const char* dartfield_writer_temporary_path(const dartfield_writer* writer) {
    return writer ? writer->writer.temporary_path().c_str() : nullptr;
}

dartfield_status dartfield_writer_write(dartfield_writer* writer, const void* points, size_t count,
                                        const dartfield_write_options* options) {
    return guarded([&] {
        io::PointWriter& self = required(writer, "writer").writer;
        const dartfield_write_options& given = required_struct(options, "options");
        with_dtype(given.dtype, [&]<Coordinate Real>(Real) {
            const auto write =
                dimension_to_write(given) == 3 ? write_points<Real, 3> : write_points<Real, 2>;
            write(self, points, count, given);
        });
    });
}

dartfield_status dartfield_writer_write_rows(dartfield_writer* writer,
                                             const dartfield_point_table* table,
                                             const uint64_t* rows, size_t count,
                                             const dartfield_write_options* options) {
    return guarded([&] {
        dartfield_writer& self = required(writer, "writer");
        const io::PointTable& source = required(table, "table").table;
        const dartfield_write_options& given = required_struct(options, "options");
        refuse_unused("a copy of rows", {{"dtype", given.dtype != 0},
                                         {"dimension", given.dimension != 0},
                                         {"radii", given.radii != nullptr},
                                         {"classes", given.classes != nullptr},
                                         {"faces", given.faces != nullptr},
                                         {"uv", given.uv != nullptr},
                                         {"normals", given.normals != nullptr}});
        self.left_out = self.writer.write_rows(source, required_array(rows, count, "rows"),
                                               to_write_options(given, source.cloud().dimension));
    });
}

const char* dartfield_writer_left_out(const dartfield_writer* writer, size_t index) {
    return writer && index < writer->left_out.size() ? writer->left_out[index].c_str() : nullptr;
}

void dartfield_writer_destroy(dartfield_writer* writer) {
    delete writer;
}

dartfield_status dartfield_read_points(const char* path, int32_t threads, dartfield_cloud** cloud,
                                       dartfield_cloud_view* view) {
    return create(cloud, "cloud", [&] {
        dartfield_cloud_view& result = required(view, "view");
        io::PointCloud read = io::read_points(&required(path, "path"), threads);
        // Moving the vectors into the handle leaves their elements where they are.
        result = {.count = read.xy.size(),
                  .xy = reinterpret_cast<const double*>(read.xy.data()),
                  .z = data_or_null(read.z),
                  .float32 = read.float32,
                  .reserved = {}};
        return read;
    });
}

void dartfield_cloud_destroy(dartfield_cloud* cloud) {
    delete cloud;
}

dartfield_status dartfield_read_point_table(const char* path, int32_t threads,
                                            dartfield_point_table** table,
                                            dartfield_cloud_span* view) {
    return create(table, "table", [&] {
        dartfield_cloud_span& result = required(view, "view");
        io::PointTable read(&required(path, "path"), threads);
        result = to_c(read.cloud());
        return read;
    });
}

void dartfield_point_table_destroy(dartfield_point_table* table) {
    delete table;
}
