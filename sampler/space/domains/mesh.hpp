// The caller's mesh, checked and measured in an executor's memory.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

#include "dartfield/error.hpp"
#include "sampler/parallel/algorithms.hpp"
#include "sampler/parallel/input.hpp"
#include "sampler/space/domains/facet.hpp"
#include "sampler/text.hpp"

namespace dartfield::detail::space {

/// Products of three coordinates must not overflow.
inline constexpr double max_coordinate = 1e100;

/// A view, for kernels to copy.
struct Triangles {
    CloudView vertices;
    const Triangle* indices;
    Index count;

    [[nodiscard]] DARTFIELD_RULE Vector vertex(Index index) const {
        return {vertices.at(index, 0), vertices.at(index, 1), vertices.at(index, 2)};
    }
    DARTFIELD_RULE Corners operator[](Index face) const {
        return {vertex(indices[face][0]), vertex(indices[face][1]), vertex(indices[face][2])};
    }
};

/// The first index under `count` that fails a test, or `UINT32_MAX`.
struct FirstFault {
    Index index = UINT32_MAX;

    DARTFIELD_RULE static FirstFault unless(bool is_sound, Index index) {
        return {is_sound ? UINT32_MAX : index};
    }
    DARTFIELD_RULE friend FirstFault operator+(FirstFault a, FirstFault b) {
        return {std::min(a.index, b.index)};
    }
    explicit operator bool() const { return index != UINT32_MAX; }
};

/// Of the triangles that have area.
struct Extent {
    Block bounds;
    double largest_area = 0;
    double longest_edge = 0;

    DARTFIELD_RULE friend Extent operator+(const Extent& a, const Extent& b) {
        return {a.bounds + b.bounds, std::max(a.largest_area, b.largest_area),
                std::max(a.longest_edge, b.longest_edge)};
    }
};

/// The sum of `term(index)`, none of which is larger than `most` either way. It is taken in whole
/// steps, so that its order cannot matter.
template <typename Executor, typename Term>
double exact_sum(Executor& executor, std::size_t count, double most, Term term) {
    const double step = std::ldexp(most, static_cast<int>(std::bit_width(count)) - 61);
    if (!(step > 0)) return 0;
    return step * static_cast<double>(executor.template sum<std::int64_t>(
                      count,
                      [=] DARTFIELD_KERNEL(Index index) {
                          return static_cast<std::int64_t>(term(index) / step);
                      },
                      8));
}

/// One vertex, for a message.
template <typename Executor>
Vector fetch_vertex(Executor& executor, const Triangles& triangles, Index vertex) {
    const Array<Vector> there(executor, 1);
    executor.for_each(1, [=, there = there.data()] DARTFIELD_KERNEL(Index /*index*/) {
        *there = triangles.vertex(vertex);
    });
    return fetch(executor, there.data());
}

template <typename Executor>
void check_triangles(Executor& executor, const Triangles& triangles) {
    const auto vertex = executor.template sum<FirstFault>(
        triangles.vertices.count,
        [=] DARTFIELD_KERNEL(Index index) {
            const Vector place = triangles.vertex(index);
            return FirstFault::unless(
                fabs(place[0]) + fabs(place[1]) + fabs(place[2]) <= max_coordinate, index);
        },
        4);
    if (vertex) {
        const Vector place = fetch_vertex(executor, triangles, vertex.index);
        throw InvalidRequest("vertex " + std::to_string(vertex.index) + " of the mesh is " +
                             point_text(place) + ": give finite coordinates, under " +
                             rough_text(max_coordinate));
    }
    const auto face =
        executor.template sum<FirstFault>(triangles.count, [=] DARTFIELD_KERNEL(Index index) {
            const Triangle corners = triangles.indices[index];
            return FirstFault::unless(
                std::max({corners[0], corners[1], corners[2]}) < triangles.vertices.count, index);
        });
    if (!face) return;
    const Triangle corners = fetch(executor, triangles.indices + face.index);
    throw InvalidRequest("triangle " + std::to_string(face.index) + " names vertex " +
                         std::to_string(std::ranges::max(corners)) + ", but the mesh has " +
                         std::to_string(triangles.vertices.count) + ": number them from 0");
}

struct LoadedMesh {
    Array<std::byte> vertex_storage;
    Array<std::byte> index_storage;
    Triangles triangles;
    Array<Facet> facets;
    Extent extent;
    double area;
};

/// For a mesh whose layout has been checked. Throws `InvalidRequest` for a bad vertex or index, or
/// if it has no area.
template <typename Executor>
LoadedMesh load_mesh(Executor& executor, const Mesh& mesh) {
    LoadedMesh loaded{};
    const Triangles triangles{
        import_cloud(executor, mesh.vertices, "the mesh's vertices", loaded.vertex_storage),
        static_cast<const Triangle*>(
            executor.import(mesh.triangles, mesh.triangle_count * sizeof(Triangle),
                            mesh.vertices.memory, "the mesh's triangles", loaded.index_storage)),
        static_cast<Index>(mesh.triangle_count)};
    check_triangles(executor, triangles);
    loaded.triangles = triangles;
    loaded.facets = {executor, triangles.count};
    Facet* const facets = loaded.facets.data();
    loaded.extent = executor.template sum<Extent>(
        triangles.count,
        [=] DARTFIELD_KERNEL(Index face) {
            const Corners corners = triangles[face];
            const Facet facet = Facet::of(corners);
            facets[face] = facet;
            return facet.has_area() ? Extent{bounds_of(corners), facet.area(), facet.length}
                                    : Extent{};
        },
        32);
    if (!(loaded.extent.largest_area > 0))
        throw InvalidRequest(
            "the mesh has no area: give it a triangle whose corners are not in a line");
    loaded.area =
        exact_sum(executor, triangles.count, loaded.extent.largest_area,
                  [=] DARTFIELD_KERNEL(Index face) -> double { return facets[face].area(); });
    return loaded;
}

}  // namespace dartfield::detail::space
