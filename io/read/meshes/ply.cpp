// The faces of a PLY file.
#include "io/read/ply.hpp"

#include <vector>

#include "io/read/meshes/formats.hpp"
#include "io/read/meshes/mesh_builder.hpp"

namespace dartfield::io {
namespace {

const PlyProperty* find_corner_list(const PlyElement& element) {
    for (const PlyProperty& property : element.properties) {
        const std::string name = lower_case(property.name);
        if (property.length_type && (name == "vertex_indices" || name == "vertex_index")) {
            return &property;
        }
    }
    return nullptr;
}

/// In a list of strips, -1 starts a new one.
template <typename Body>
void read_faces(Body& body, const PlyElement& element, const PlyProperty& list,
                std::size_t vertex_count, MeshBuilder& builder) {
    const bool is_strips = element.name == "tristrips";
    std::vector<std::uint32_t> corners;
    const auto add_corners = [&] {
        is_strips ? builder.add_strip(corners) : builder.add_face(corners);
        corners.clear();
    };
    read_rows(body, element, [&](const PlyProperty& property) {
        if (&property != &list) return false;
        for (std::size_t left = take_length(body, list); left > 0; --left) {
            const double index = body.take(*list.type);
            if (is_strips && index == -1) {
                add_corners();
                continue;
            }
            if (!names_vertex(index, vertex_count)) {
                body.refuse(no_such_vertex(index, vertex_count));
            }
            corners.push_back(static_cast<std::uint32_t>(index));
        }
        add_corners();
        return true;
    });
}

void add_vertices(const FilePoints& points, MeshBuilder& builder) {
    builder.reserve(points.cloud.count, 0);
    for (std::size_t index = 0; index < points.cloud.count; ++index) {
        builder.add_vertex({points.at(index, 0), points.at(index, 1),
                            points.cloud.dimension == 3 ? points.at(index, 2) : 0});
    }
}

}  // namespace

TriangleMesh read_ply_mesh(const InputFile& file) {
    const PlyHeader header = read_ply_header(file);
    const PlyElement& vertices = find_vertex_element(file, header);
    MeshBuilder builder(file);
    read_elements(file, header, [&](auto& body, const PlyElement& element) {
        if (&element == &vertices) {
            add_vertices(read_vertices(body, element, 1), builder);
            return true;
        }
        if (element.name != "face" && element.name != "tristrips") return false;
        const PlyProperty* const list = find_corner_list(element);
        if (!list) file.refuse("the faces have no list named vertex_indices; name it so");
        builder.reserve(0, element.count);
        read_faces(body, element, *list, vertices.count, builder);
        return true;
    });
    return std::move(builder).finish();
}

}  // namespace dartfield::io
