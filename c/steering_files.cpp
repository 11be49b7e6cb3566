// Reading the files that steer the sampling: maps, polygons, meshes and tables of distances. Each
// view is taken before its owner moves into the handle, which leaves the elements where they are.
#include "c/domain.hpp"
#include "c/map.hpp"
#include "c/polygon.hpp"
#include "c/status.hpp"
#include "dartfield/io.hpp"

using namespace dartfield;
using namespace dartfield::c;

struct dartfield_image {
    io::Image image;
};

struct dartfield_polygon {
    io::Polygon polygon;
    std::vector<dartfield_ring> rings;
};

struct dartfield_triangle_mesh {
    io::TriangleMesh mesh;
};

struct dartfield_distances {
    std::vector<double> table;
};

static_assert(io::MapUse{DARTFIELD_MAP_USE_DENSITY} == io::MapUse::density &&
              io::MapUse{DARTFIELD_MAP_USE_SPACING} == io::MapUse::spacing &&
              io::MapUse{DARTFIELD_MAP_USE_MASK} == io::MapUse::mask &&
              io::MapUse{DARTFIELD_MAP_USE_PICTURE} == io::MapUse::picture);

namespace {

/// Gives the caller what `read` returns for the use, and a view of it.
template <typename Read>
dartfield_status read_image(dartfield_map_use use, dartfield_image** image,
                            dartfield_image_view* view, const Read& read) {
    return create(image, "image", [&] {
        dartfield_image_view& result = required(view, "view");
        check_choice(use, DARTFIELD_MAP_USE_PICTURE, "use");
        io::Image made = read(static_cast<io::MapUse>(use));
        result = {.map = to_c(made.map()),
                  .alpha_map = to_c(made.alpha_map().value_or(Map())),
                  .reserved = {}};
        return made;
    });
}

}  // namespace

dartfield_status dartfield_read_map(const char* path, dartfield_map_use use,
                                    dartfield_image** image, dartfield_image_view* view) {
    return read_image(use, image, view, [&](io::MapUse cpp_use) {
        return io::read_map(&required(path, "path"), cpp_use);
    });
}

dartfield_status dartfield_read_map_layers(const char* const* paths, size_t path_count,
                                           dartfield_map_use use, dartfield_image** image,
                                           dartfield_image_view* view) {
    return read_image(use, image, view, [&](io::MapUse cpp_use) {
        std::vector<std::filesystem::path> files;
        for (const char* path : required_array(paths, path_count, "paths")) {
            files.emplace_back(&required(path, "path"));
        }
        return io::read_map_layers(files, cpp_use);
    });
}

dartfield_status dartfield_read_volume(const char* path, dartfield_map_use use,
                                       dartfield_image** image, dartfield_image_view* view) {
    return read_image(use, image, view, [&](io::MapUse cpp_use) {
        return io::read_volume(&required(path, "path"), cpp_use);
    });
}

void dartfield_image_destroy(dartfield_image* image) {
    delete image;
}

dartfield_status dartfield_read_polygon(const char* path, dartfield_polygon** polygon,
                                        dartfield_polygon_view* view) {
    return create(polygon, "polygon", [&] {
        dartfield_polygon_view& result = required(view, "view");
        io::Polygon read = io::read_polygon(&required(path, "path"));
        std::vector<dartfield_ring> rings = to_c(read.rings());
        result = {.rings = rings.data(), .ring_count = rings.size(), .reserved = {}};
        return dartfield_polygon{.polygon = std::move(read), .rings = std::move(rings)};
    });
}

void dartfield_polygon_destroy(dartfield_polygon* polygon) {
    delete polygon;
}

dartfield_status dartfield_read_mesh(const char* path, dartfield_triangle_mesh** mesh,
                                     dartfield_mesh* view) {
    return create(mesh, "mesh", [&] {
        dartfield_mesh& result = required(view, "view");
        io::TriangleMesh read = io::read_mesh(&required(path, "path"));
        result = {.vertices = to_c(cloud_of(read.vertices)),
                  .triangles = reinterpret_cast<const uint32_t*>(read.triangles.data()),
                  .triangle_count = read.triangles.size(),
                  .reserved = {}};
        return read;
    });
}

void dartfield_triangle_mesh_destroy(dartfield_triangle_mesh* mesh) {
    delete mesh;
}

dartfield_status dartfield_read_vertex_density(const char* path, size_t vertex_count,
                                               float* density) {
    return guarded([&] {
        const std::span room = required_array(density, vertex_count, "density");
        std::ranges::copy(io::read_vertex_density(&required(path, "path"), vertex_count),
                          room.begin());
    });
}

dartfield_status dartfield_read_distances(const char* path, dartfield_distances** distances,
                                          dartfield_distances_view* view) {
    return create(distances, "distances", [&] {
        dartfield_distances_view& result = required(view, "view");
        std::vector<double> table = io::read_distances(&required(path, "path"));
        result = {
            .class_distances = table.data(), .class_distance_count = table.size(), .reserved = {}};
        return table;
    });
}

void dartfield_distances_destroy(dartfield_distances* distances) {
    delete distances;
}
