// The scene of a binary glTF 2.0 file, as one mesh in its rest pose.
#include <numeric>
#include <ranges>
#include <utility>
#include <vector>

#include "io/read/meshes/formats.hpp"
#include "io/read/meshes/glb_file.hpp"
#include "io/read/meshes/mesh_builder.hpp"
#include "io/read/meshes/transform.hpp"

namespace dartfield::io {
namespace {

// A primitive's modes. Those before them are points and lines.
constexpr std::size_t triangle_list = 4;
constexpr std::size_t triangle_strip = 5;
constexpr std::size_t triangle_fan = 6;

/// The list under the key, which is empty if there is none.
const Json::array_t& list_of(const Json& object, const char* key) {
    static const Json::array_t none;
    return object.contains(key) ? object[key].get_ref<const Json::array_t&>() : none;
}

template <std::size_t Size>
std::array<double, Size> numbers_of(const Json& node, const char* key,
                                    std::array<double, Size> numbers) {
    if (!node.contains(key)) return numbers;
    for (std::size_t index = 0; index < Size; ++index) {
        numbers[index] = node[key].at(index).get<double>();
    }
    return numbers;
}

Transform transform_of(const Json& node) {
    if (!node.contains("matrix")) {
        return Transform::compose(numbers_of<3>(node, "translation", {0, 0, 0}),
                                  numbers_of<4>(node, "rotation", {0, 0, 0, 1}),
                                  numbers_of<3>(node, "scale", {1, 1, 1}));
    }
    const auto matrix = numbers_of<16>(node, "matrix", {});
    Transform transform;
    for (std::size_t column = 0; column < 4; ++column) {
        std::copy_n(&matrix[4 * column], 3, transform.columns[column].begin());
    }
    return transform;
}

/// These would leave triangles out, or make nonsense of them. The rest bear on looks alone.
void refuse_extensions(const InputFile& file, const Json& root) {
    const auto refuse_any = [&](const char* list, std::string_view part) {
        for (const Json& extension : list_of(root, list)) {
            const auto& name = extension.get_ref<const std::string&>();
            if (name.find(part) == std::string::npos) continue;
            file.refuse(fmt::format("the extension {} cannot be read; export the mesh without it",
                                    excerpt(name)));
        }
    };
    refuse_any("extensionsRequired", "_compression");
    refuse_any("extensionsUsed", "_mesh_gpu_instancing");
}

/// One use of a mesh.
struct Instance {
    const Json* mesh = nullptr;
    Transform transform{};
};

/// The roots of the scene. A file without one is a library, all of which is taken.
std::vector<std::size_t> find_roots(const GlbFile& glb) {
    const Json::array_t& scenes = list_of(glb.root(), "scenes");
    std::vector<std::size_t> roots;
    if (!scenes.empty()) {
        const Json& scene = glb.root()["scenes"].at(glb.whole(glb.root(), "scene", 0));
        for (const Json& node : list_of(scene, "nodes")) roots.push_back(glb.whole(node));
        return roots;
    }
    const Json::array_t& nodes = list_of(glb.root(), "nodes");
    std::vector<bool> is_child(nodes.size());
    for (const Json& node : nodes) {
        for (const Json& child : list_of(node, "children")) {
            if (glb.whole(child) < nodes.size()) is_child[glb.whole(child)] = true;
        }
    }
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (!is_child[node]) roots.push_back(node);
    }
    return roots;
}

/// Each node comes before its children. The walk uses no recursion, however deep the tree is.
std::vector<Instance> find_instances(const GlbFile& glb) {
    std::vector<Instance> instances;
    const Json::array_t& nodes = list_of(glb.root(), "nodes");
    if (nodes.empty()) {
        for (const Json& mesh : list_of(glb.root(), "meshes")) instances.push_back({&mesh});
    }
    std::vector<std::pair<std::size_t, Transform>> pending;
    const std::vector<std::size_t> roots = find_roots(glb);
    for (const std::size_t root : roots | std::views::reverse) {
        pending.emplace_back(root, Transform());
    }
    std::vector<bool> is_seen(nodes.size());
    while (!pending.empty()) {
        const auto [index, parent] = pending.back();
        pending.pop_back();
        if (index >= nodes.size() || is_seen[index]) glb.refuse("the nodes do not form a tree");
        is_seen[index] = true;
        const Json& node = nodes[index];
        const Transform transform = parent.after(transform_of(node));
        if (node.contains("mesh")) {
            // A skin's joints place its mesh, and its node does not.
            instances.push_back({&glb.item("meshes", node["mesh"]),
                                 node.contains("skin") ? Transform() : transform});
        }
        for (const Json& child : list_of(node, "children") | std::views::reverse) {
            pending.emplace_back(glb.whole(child), transform);
        }
    }
    return instances;
}

struct Primitive {
    Primitive(const GlbFile& glb, const Json& json) : mode(glb.whole(json, "mode", triangle_list)) {
        if (mode > triangle_fan) glb.refuse("a primitive has an unknown mode");
        const Json& attributes = json.at("attributes");
        if (mode < triangle_list || !attributes.contains("POSITION")) return;
        positions = &glb.item("accessors", attributes["POSITION"]);
        if (json.contains("indices")) indices = &glb.item("accessors", json["indices"]);
    }

    std::size_t mode;
    /// Null if it has no triangles.
    const Json* positions = nullptr;
    /// Null if the vertices are taken in order.
    const Json* indices = nullptr;
};

template <typename Visit>
void for_each_primitive(const GlbFile& glb, const std::vector<Instance>& instances,
                        const Visit& visit) {
    for (const Instance& instance : instances) {
        for (const Json& json : list_of(*instance.mesh, "primitives")) {
            const Primitive primitive(glb, json);
            if (primitive.positions) visit(primitive, instance.transform);
        }
    }
}

/// Adds the vertices, and returns the corners as the whole mesh numbers them.
std::vector<std::uint32_t> add_vertices(const InputFile& file, const GlbFile& glb,
                                        const Primitive& primitive, const Transform& transform,
                                        MeshBuilder& builder) {
    const auto first = static_cast<std::uint32_t>(builder.vertex_count());
    const std::vector<double> xyz = glb.read(*primitive.positions, 3);
    for (std::size_t x = 0; x < xyz.size(); x += 3) {
        builder.add_vertex(transform({xyz[x], xyz[x + 1], xyz[x + 2]}));
    }

    const std::size_t count = xyz.size() / 3;
    std::vector<std::uint32_t> corners;
    if (!primitive.indices) {
        corners.resize(count);
        std::iota(corners.begin(), corners.end(), first);
        return corners;
    }
    for (const double index : glb.read(*primitive.indices, 1)) {
        if (!names_vertex(index, count)) file.refuse(no_such_vertex(index, count));
        corners.push_back(first + static_cast<std::uint32_t>(index));
    }
    return corners;
}

void add_triangles(const GlbFile& glb, std::span<const std::uint32_t> corners, std::size_t mode,
                   MeshBuilder& builder) {
    if (mode == triangle_strip) {
        builder.add_strip(corners);
    } else if (mode == triangle_fan) {
        for (std::size_t last = 2; last < corners.size(); ++last) {
            builder.add_face(Triangle{corners[last - 1], corners[last], corners[0]});
        }
    } else {
        if (corners.size() % 3 != 0) glb.refuse("a primitive ends in part of a triangle");
        for (std::size_t first = 0; first < corners.size(); first += 3) {
            builder.add_face(corners.subspan(first, 3));
        }
    }
}

}  // namespace

TriangleMesh read_glb(const InputFile& file) try {
    const GlbFile glb(file);
    refuse_extensions(file, glb.root());
    const std::vector<Instance> instances = find_instances(glb);

    // Instances multiply a small file, so its size is judged before any is read.
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    for_each_primitive(glb, instances, [&](const Primitive& primitive, const Transform&) {
        const std::size_t corners =
            glb.count(primitive.indices ? *primitive.indices : *primitive.positions);
        vertices += glb.count(*primitive.positions);
        triangles += primitive.mode == triangle_list ? corners / 3 : corners;
    });
    MeshBuilder builder(file);
    builder.reserve(vertices, triangles);

    for_each_primitive(glb, instances, [&](const Primitive& primitive, const Transform& transform) {
        const std::size_t first = builder.triangle_count();
        add_triangles(glb, add_vertices(file, glb, primitive, transform, builder), primitive.mode,
                      builder);
        if (transform.is_mirror()) builder.turn_over_from(first);
    });
    return std::move(builder).finish();
} catch (const Json::exception& error) {
    const std::string_view message = error.what();
    file.refuse(fmt::format("the scene is not valid glTF, at {}; export the mesh again",
                            excerpt(trim(message.substr(message.find(']') + 1)))));
}

}  // namespace dartfield::io
