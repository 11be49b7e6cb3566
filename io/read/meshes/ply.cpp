// The faces of a PLY file.
#include "io/read/ply.hpp"

#include <algorithm>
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

/// Takes the rows that come next while they are what most large files hold: a byte of 3, and three
/// valid indices of 32 bits. Returns how many there were, up to `most`.
std::size_t take_plain_triangles(BinaryBody& body, const PlyElement& element, std::size_t most,
                                 std::size_t vertex_count, MeshBuilder& builder) {
    const PlyProperty& list = element.properties.front();
    if (element.name != "face" || element.properties.size() != 1 || list.length_type->size != 1 ||
        list.type->size != sizeof(std::uint32_t) || list.type->is_real()) {
        return 0;
    }
    constexpr std::size_t row_size = 1 + sizeof(Triangle);
    const std::size_t limit = std::min<std::size_t>(vertex_count, list.type->largest());
    const std::string_view bytes = body.rest();
    most = std::min(most, bytes.size() / row_size);
    std::size_t taken = 0;
    for (; taken < most && bytes[taken * row_size] == 3; ++taken) {
        const auto corner = [&](std::size_t offset) {
            return load_as<std::uint32_t>(&bytes[taken * row_size + offset], body.order());
        };
        const Triangle triangle{corner(1), corner(5), corner(9)};
        if (std::ranges::max(triangle) >= limit) break;
        builder.add_face(triangle);
    }
    body = body.over(bytes.substr(taken * row_size));
    return taken;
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
    const auto take = [&](const PlyProperty& property) {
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
    };
    for (std::size_t left = element.count; left > 0; --left) {
        if constexpr (std::same_as<Body, BinaryBody>) {
            left -= take_plain_triangles(body, element, left - 1, vertex_count, builder);
        }
        read_row(body, element, take);
    }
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
