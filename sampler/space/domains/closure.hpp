// Whether a mesh has an inside. Edges are matched by their ends' coordinates, so a file that
// repeats each vertex for every triangle needs no welding.
#pragma once

#include <cstdint>
#include <string>

#include "sampler/space/domains/mesh.hpp"
#include "sampler/space/engine/solve.hpp"

namespace dartfield::detail::space {

/// Hashes of some edges, in which those that pair up cancel.
struct EdgeSums {
    /// 0 if every edge is used an even number of times.
    std::uint64_t parity = 0;
    /// 0 if every edge is also run as often one way as the other.
    std::uint64_t balance = 0;

    /// An edge of no length counts for nothing.
    DARTFIELD_RULE static EdgeSums of(const Corners& corners, int edge) {
        const std::uint64_t from = hash_of(corners[edge]);
        const std::uint64_t to = hash_of(corners[(edge + 1) % 3]);
        if (from == to) return {};
        const std::uint64_t hash = mix(from + to);
        return {hash, from < to ? hash : -hash};
    }

    DARTFIELD_RULE friend EdgeSums operator+(EdgeSums a, EdgeSums b) {
        return {a.parity ^ b.parity, a.balance + b.balance};
    }
};

struct Closure {
    /// Triangles without area count as absent, unless they are what seals a T-junction.
    bool needs_flat_triangles;
    /// If not, a place is inside if a ray from it crosses an odd number of triangles.
    bool winds_consistently;
};

/// For a mesh that is not closed.
template <typename Executor>
std::string describe_open_edges(Executor& executor, const LoadedMesh& mesh) {
    const Triangles triangles = mesh.triangles;
    const std::size_t edges = std::size_t{3} * triangles.count;
    Array<std::uint64_t> keys(executor, edges);
    Array<Index> order(executor, edges);
    executor.for_each(
        edges,
        [=, facets = mesh.facets.data(), keys = keys.data(),
         order = order.data()] DARTFIELD_KERNEL(Index edge) {
            keys[edge] = facets[edge / 3].has_area()
                             ? EdgeSums::of(triangles[edge / 3], static_cast<int>(edge % 3)).parity
                             : 0;
            order[edge] = edge;
        },
        16);
    executor.sort(keys, order, 64);
    const Array<Index> open =
        select(executor, edges, [=, keys = keys.data()] DARTFIELD_KERNEL(Index first) {
            if (keys[first] == 0 || (first > 0 && keys[first - 1] == keys[first])) return false;
            Index end = first;
            while (end < edges && keys[end] == keys[first]) ++end;
            return (end - first) % 2 == 1;
        });
    const Index edge = fetch(executor, order.data() + fetch(executor, open.data()));
    const Vector place =
        fetch_vertex(executor, triangles, fetch(executor, triangles.indices + edge / 3)[edge % 3]);
    return std::to_string(open.size()) + " of its edges lack a partner, such as one from " +
           point_text(place);
}

/// Throws `InvalidRequest` if the mesh is not closed.
template <typename Executor>
Closure check_closed(Executor& executor, const LoadedMesh& mesh) {
    for (const bool has_flat_ones : {false, true}) {
        const auto sums = executor.template sum<EdgeSums>(
            mesh.triangles.count,
            [=, triangles = mesh.triangles,
             facets = mesh.facets.data()] DARTFIELD_KERNEL(Index face) {
                if (!has_flat_ones && !facets[face].has_area()) return EdgeSums{};
                const Corners corners = triangles[face];
                return EdgeSums::of(corners, 0) + EdgeSums::of(corners, 1) +
                       EdgeSums::of(corners, 2);
            },
            32);
        if (sums.parity == 0) return {has_flat_ones, sums.balance == 0};
    }
    throw InvalidRequest(
        "the mesh is not closed, so it has no inside: " + describe_open_edges(executor, mesh) +
        ". Fill its holes and remove repeated faces, or sample its surface");
}

}  // namespace dartfield::detail::space
