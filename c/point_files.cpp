// Writing and reading point files.
#include "c/page.hpp"
#include "c/status.hpp"
#include "dartfield/io.hpp"

using namespace dartfield;
using namespace dartfield::c;

struct dartfield_writer {
    io::PointWriter writer;
};

struct dartfield_cloud {
    io::PointCloud cloud;
};

static_assert(io::DotSize{DARTFIELD_DOT_SIZE_UNIFORM} == io::DotSize::uniform &&
              io::DotSize{DARTFIELD_DOT_SIZE_BY_CLASS} == io::DotSize::by_class &&
              io::DotSize{DARTFIELD_DOT_SIZE_BY_POINT} == io::DotSize::by_point);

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
        check_choice(given.dot_size, DARTFIELD_DOT_SIZE_BY_POINT, "dot size");
        with_dtype(given.dtype, [&]<Coordinate Real>(Real) {
            self.write(required_array(static_cast<const Point2<Real>*>(points), count, "points"),
                       {.box = given.domain ? to_box(given.domain) : Box2(),
                        .radius = given.radius,
                        .threads = given.threads,
                        .progress = to_progress(given.progress),
                        .dot_size = static_cast<io::DotSize>(given.dot_size),
                        .page = given.page ? std::optional(to_page(given.page)) : std::nullopt},
                       {.radii = {static_cast<const Real*>(given.radii), given.radii ? count : 0},
                        .classes = {given.classes, given.classes ? count : 0}});
        });
    });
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
