// The inside of a closed mesh, less an inset.
#pragma once

#include <algorithm>
#include <cmath>

#include "sampler/region/rect.hpp"
#include "sampler/space/domains/box_tree.hpp"
#include "sampler/space/domains/closure.hpp"

namespace dartfield::detail::space {

/// An edge, seen from a ray that runs up through the origin.
struct EdgeView {
    /// Twice the area that it sweeps.
    double sweep;
    /// The sweep's exact sign. A ray through the edge itself is taken to pass a hair to one side,
    /// the same for every triangle, so it slips through no crack and meets none twice.
    int side;

    DARTFIELD_RULE EdgeView(Vector from, Vector to) {
        const double first = from[0] * to[1];
        const double second = from[1] * to[0];
        sweep = first - second;
        double sign = sweep;
        if (sign == 0) sign = fma(from[0], to[1], -first) - fma(from[1], to[0], -second);
        if (sign == 0) sign = to[0] - from[0];
        if (sign == 0) sign = from[1] - to[1];
        side = int{sign > 0} - int{sign < 0};
    }
};

/// 1 if a ray up from a place leaves through the triangle, -1 if it enters, and otherwise 0.
DARTFIELD_RULE int crossing(const Corners& corners, Vector place) {
    const Vector a = corners[0] - place;
    const Vector b = corners[1] - place;
    const Vector c = corners[2] - place;
    const EdgeView facing_a(b, c);
    const EdgeView facing_b(c, a);
    const EdgeView facing_c(a, b);
    if (facing_a.side != facing_b.side || facing_a.side != facing_c.side) return 0;
    const bool is_all_above = std::min({a[2], b[2], c[2]}) > 0;
    const double height = facing_a.sweep * a[2] + facing_b.sweep * b[2] + facing_c.sweep * c[2];
    return is_all_above || height * facing_a.side > 0 ? facing_a.side : 0;
}

/// The mean distance to two triangles is convex, so over a block it is greatest at a corner.
DARTFIELD_RULE double most_mean_distance(const Block& block, const Facet& a, const Facet& b) {
    double most = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const auto along = [&](int axis) {
            return (corner >> axis & 1) != 0 ? block.high[axis] : block.low[axis];
        };
        const Vector place{along(0), along(1), along(2)};
        most = std::max(most, 0.5 * (length(a.offset_to(place)) + length(b.offset_to(place))));
    }
    return most;
}

/// A view, for kernels to copy.
struct Interior {
    BoxTree tree{};
    Triangles triangles{};
    const Facet* facets = nullptr;
    bool winds_consistently = false;
    /// It is above 0, so that no point lies on the surface, where rounding would decide.
    double inset = 0;
    /// The largest coordinate of the mesh.
    double magnitude = 0;

    [[nodiscard]] DARTFIELD_RULE bool exists() const { return facets != nullptr; }

    [[nodiscard]] DARTFIELD_LONG_RULE bool is_enclosed(Vector place) const {
        const TreeBox own = tree.box_around(Block::at(place));
        int winding = 0;
        tree.search(
            [&](const TreeBox& box) DARTFIELD_INLINED {
                const auto beside = [&](int axis) DARTFIELD_INLINED {
                    return OneLane::at_least(box.low[axis] - own.high[axis],
                                             own.low[axis] - box.high[axis]);
                };
                return OneLane::at_least(OneLane::at_least(beside(0), beside(1)),
                                         own.low[2] - box.high[2]);
            },
            [&](const TreeBox& /*box*/, Index face) {
                winding += crossing(triangles[face], place);
                return false;
            });
        return winds_consistently ? winding != 0 : winding % 2 != 0;
    }

    /// Calls `action(face)` for each that is nearer to a place than `reach`, until one returns
    /// true.
    template <typename Action>
    DARTFIELD_RULE bool search_near(Vector place, double reach, Action action) const {
        const TreeBox own = tree.box_around(Block::at(place));
        const float most = tree.scaled(1.00001 * reach) + 0x1p-60F;
        return tree.search(
            [&](const TreeBox& box) DARTFIELD_INLINED {
                const Point3<float> gaps{own.gap_to(box, 0), own.gap_to(box, 1),
                                         own.gap_to(box, 2)};
                return dot(gaps, gaps) - most * most;
            },
            [&](const TreeBox& /*box*/, Index face) {
                return facets[face].has_area() && facets[face].is_within(reach, place) &&
                       action(face);
            });
    }

    [[nodiscard]] DARTFIELD_LONG_RULE bool is_near(Vector place, double reach) const {
        return search_near(place, reach, [](Index /*face*/) { return true; });
    }

    /// Null if none is within `reach`.
    [[nodiscard]] DARTFIELD_RULE const Facet* nearest(Vector place, double reach) const {
        const Facet* found = nullptr;
        search_near(place, reach, [&](Index face) {
            const double distance = length(facets[face].offset_to(place));
            if (distance < reach) found = facets + face;
            reach = std::min(reach, distance);
            return false;
        });
        return found;
    }

    /// Whether a block lies in a wall that leaves at most `sliver` on each side of its middle.
    /// Halving would take for ever to show that.
    [[nodiscard]] DARTFIELD_LONG_RULE bool is_squeezed(const Block& block, double sliver) const {
        const Vector centre = block.centre();
        const double spread = 0.5 * length(block.sides());
        const Facet* near = spread < inset ? nearest(centre, inset + spread) : nullptr;
        // At the end of a wall, the nearest triangle may not be one of its faces.
        for (int tries = 0; tries < 2 && near != nullptr; ++tries) {
            const Vector away = near->offset_to(centre);
            if (!(length(away) > 0)) return false;
            const Facet* const far =
                nearest(centre + (3 * spread / length(away)) * away, inset + spread);
            if (far != nullptr && most_mean_distance(block, *near, *far) <= inset + sliver)
                return true;
            near = far;
        }
        return false;
    }

    [[nodiscard]] DARTFIELD_RULE bool holds(Vector place) const {
        return is_enclosed(place) && !is_near(place, inset);
    }

    [[nodiscard]] DARTFIELD_RULE Fit fit(const Block& block) const {
        const Vector centre = block.centre();
        const double spread = 0.5000001 * length(block.sides());
        if (spread == 0) return holds(centre) ? Fit::inside : Fit::outside;
        if (!is_near(centre, inset + spread))
            return is_enclosed(centre) ? Fit::inside : Fit::outside;
        if (spread >= inset) return Fit::straddles;
        // The block is now too small to reach from outside to beyond the inset.
        const bool is_lost = is_near(centre, inset - spread) || !is_enclosed(centre);
        return is_lost ? Fit::outside : Fit::straddles;
    }
};

struct InteriorStorage {
    LoadedMesh mesh;
    BoxTreeStorage tree{};
    Interior view{};
    /// Without the inset. It is 0 if the faces do not wind consistently.
    double volume = 0;
};

/// Throws `InvalidRequest` as `load_mesh` and `check_closed` do.
template <typename Executor>
InteriorStorage load_interior(Executor& executor, const Solid& solid) {
    InteriorStorage storage{load_mesh(executor, solid.mesh)};
    const LoadedMesh& mesh = storage.mesh;
    const Closure closure = check_closed(executor, mesh);
    const Triangles triangles = mesh.triangles;
    const Facet* const facets = mesh.facets.data();
    const Block bounds = mesh.extent.bounds;

    const Array<Index> faces = select(executor, triangles.count, [=] DARTFIELD_KERNEL(Index face) {
        return closure.needs_flat_triangles || facets[face].has_area();
    });
    const Array<TreeItem> leaves(executor, faces.size());
    executor.for_each(
        faces.size(),
        [=, faces = faces.data(), leaves = leaves.data()] DARTFIELD_KERNEL(Index index) {
            leaves[index] = {bounds_of(triangles[faces[index]]), 0, faces[index]};
        },
        8);
    storage.tree = make_box_tree(executor, leaves, bounds);
    storage.view = {storage.tree.view,
                    triangles,
                    facets,
                    closure.winds_consistently,
                    solid.inset + 0x1p-47 * bounds.magnitude(),
                    bounds.magnitude()};
    if (!closure.winds_consistently) return storage;
    // Each triangle adds or takes away the column beneath it.
    storage.volume = std::abs(exact_sum(
        executor, triangles.count, mesh.extent.largest_area * bounds.sides()[2],
        [=] DARTFIELD_KERNEL(Index face) -> double {
            const Corners corners = triangles[face];
            const double height =
                (corners[0][2] + corners[1][2] + corners[2][2]) / 3 - bounds.low[2];
            return facets[face].has_area() ? facets[face].area() * facets[face].normal()[2] * height
                                           : 0;
        }));
    return storage;
}

}  // namespace dartfield::detail::space
