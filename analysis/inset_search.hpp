// Finds the largest gap on the border of a solid that has an inset.
#pragma once

#include "analysis/body.hpp"
#include "analysis/findings.hpp"
#include "analysis/point_tree.hpp"
#include "analysis/team.hpp"

namespace dartfield::analysis {

/// The places in a body that are at least `depth` from its mesh.
struct Core {
    const Body* body;
    double depth;

    [[nodiscard]] bool holds(const Vec3& place) const {
        return body->encloses(place) && (depth <= 0 || !body->nearest(place, depth));
    }
};

/// A gap in the core, and in the tree's box, that none on the border exceeds by more than 1e-4 of
/// it or of the radius. Takes one pass.
[[nodiscard]] Gap<3> largest_gap_at_border(const Core& core, const PointTree<3>& tree,
                                           double radius, Team& team);

}  // namespace dartfield::analysis
