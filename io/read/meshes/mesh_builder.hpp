// Collects the vertices and faces of any format, and makes triangles of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "dartfield/io.hpp"
#include "io/read/input_file.hpp"

namespace dartfield::io {

/// The most that a `Triangle` can name.
inline constexpr std::size_t max_vertices = 0xffff'ffff;

class MeshBuilder {
public:
    explicit MeshBuilder(const InputFile& file) : file_(&file) {}

    /// Throws `InvalidRequest` if a mesh cannot be so large.
    void reserve(std::size_t vertices, std::size_t triangles);

    [[nodiscard]] std::size_t vertex_count() const { return mesh_.vertices.size(); }
    [[nodiscard]] std::size_t triangle_count() const { return mesh_.triangles.size(); }

    /// Throws `InvalidRequest` unless it is finite.
    void add_vertex(const Point3<double>& vertex);

    /// The vertices may come later, but must come. A face of under three corners is left out.
    void add_face(std::span<const std::uint32_t> corners) {
        if (corners.size() > 3) polygons_.push_back({mesh_.triangles.size(), corners.size() - 2});
        for (std::size_t last = 2; last < corners.size(); ++last) {
            mesh_.triangles.push_back({corners[0], corners[last - 1], corners[last]});
        }
    }

    /// Each corner makes a triangle with the two before it, and all face the same way.
    void add_strip(std::span<const std::uint32_t> corners);

    /// Reverses the winding of the triangles from this one on, which no larger face may share.
    void turn_over_from(std::size_t first);

    /// Throws `InvalidRequest` if there is no face.
    [[nodiscard]] TriangleMesh finish() &&;

private:
    void require_size(std::size_t vertices, std::size_t triangles) const;

    /// The triangles of a face with more than three corners, which are a fan until `finish`.
    struct Fan {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    const InputFile* file_;
    TriangleMesh mesh_;
    std::vector<Fan> polygons_;
};

/// Whether the number is a whole one, from 0 up to `count`.
[[nodiscard]] inline bool names_vertex(double index, std::size_t count) {
    return index >= 0 && index < static_cast<double>(std::min(count, max_vertices)) &&
           static_cast<std::uint32_t>(index) == index;
}

/// Why a face is refused whose `index` is not among `count` vertices, numbered from `first`.
[[nodiscard]] std::string no_such_vertex(double index, std::size_t count, int first = 0);

}  // namespace dartfield::io
