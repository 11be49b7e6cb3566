#include "io/read/meshes/mesh_builder.hpp"

#include <sys/mman.h>

#include <cmath>
#include <memory>
#include <utility>

#include "io/read/meshes/face_splitter.hpp"

namespace dartfield::io {
namespace {

/// The first touch of small pages takes as long as reading a binary file into them.
template <typename Value>
void reserve_in_huge_pages(std::vector<Value>& values, std::size_t count) {
    values.reserve(count);
#ifdef MADV_HUGEPAGE
    constexpr std::size_t huge_page = 2 << 20;
    void* start = values.data();
    std::size_t bytes = count * sizeof(Value);
    // Only advice; it may be refused.
    if (std::align(huge_page, huge_page, start, bytes)) ::madvise(start, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace

void MeshBuilder::reserve(std::size_t vertices, std::size_t triangles) {
    require_size(vertices, triangles);
    reserve_in_huge_pages(mesh_.vertices, vertices);
    reserve_in_huge_pages(mesh_.triangles, triangles);
}

void MeshBuilder::add_vertex(const Point3<double>& vertex) {
    for (const double value : vertex) {
        if (std::isfinite(value)) continue;
        file_->refuse(fmt::format(
            "the vertex at index {} holds {}, which is not a finite number; correct or remove it",
            vertex_count(), value));
    }
    mesh_.vertices.push_back(vertex);
}

void MeshBuilder::add_strip(std::span<const std::uint32_t> corners) {
    for (std::size_t first = 0; first + 2 < corners.size(); ++first) {
        const std::size_t odd = first % 2;
        mesh_.triangles.push_back(
            {corners[first], corners[first + 1 + odd], corners[first + 2 - odd]});
    }
}

void MeshBuilder::turn_over_from(std::size_t first) {
    for (Triangle& triangle : std::span(mesh_.triangles).subspan(first)) {
        std::swap(triangle[1], triangle[2]);
    }
}

TriangleMesh MeshBuilder::finish() && {
    if (mesh_.triangles.empty()) {
        file_->refuse(fmt::format("there are {} vertices and no face; {}", vertex_count(),
                                  vertex_count() > 0
                                      ? "export the faces too, or thin it as a cloud"
                                      : "save a mesh of polygons, with any text in UTF-8"));
    }
    require_size(vertex_count(), mesh_.triangles.size());
    FaceSplitter splitter(mesh_.vertices);
    for (const auto [first, count] : polygons_) {
        if (splitter.split(std::span(mesh_.triangles).subspan(first, count))) continue;
        file_->refuse(fmt::format(
            "a concave face has {} corners, and the limit is {}; export the mesh as triangles",
            count + 2, max_concave_corners));
    }
    return std::move(mesh_);
}

void MeshBuilder::require_size(std::size_t vertices, std::size_t triangles) const {
    if (vertices <= max_vertices && triangles <= max_triangles) return;
    file_->refuse(fmt::format(
        "the mesh has {} vertices and {} triangles, and the limits are {} and {}; simplify it",
        vertices, triangles, max_vertices, max_triangles));
}

std::string no_such_vertex(double index, std::size_t count, int first) {
    return fmt::format(
        "a face has the index {}, which is out of range for {} vertices numbered from {}; correct "
        "it, or save the file again",
        index, count, first);
}

}  // namespace dartfield::io
