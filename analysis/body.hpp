// The inside of a closed mesh.
#pragma once

#include <optional>
#include <vector>

#include "analysis/facet.hpp"
#include "analysis/point_tree.hpp"
#include "analysis/team.hpp"

namespace dartfield::analysis {

/// A place is inside if the mesh winds around it. If the faces do not agree on which way is out, it
/// is inside if a ray from it crosses an odd number of them.
class Body {
public:
    struct Contact {
        const Facet* facet;
        double distance;
    };

    /// Throws `InvalidRequest` unless the mesh is closed.
    Body(std::vector<Facet> facets, int threads);

    [[nodiscard]] const Bounds<3>& bounds() const { return bounds_; }
    [[nodiscard]] const std::vector<Facet>& facets() const { return facets_; }

    /// On the mesh itself the answer may be either.
    [[nodiscard]] bool encloses(const Vec3& place) const;
    /// The nearest facet, if it is nearer than `limit`.
    [[nodiscard]] std::optional<Contact> nearest(const Vec3& place, double limit) const;

    /// Of the part in the box, in one pass. Where faces cross each other, or the box's floor or
    /// lid, it is right to about one part in a hundred.
    [[nodiscard]] double volume_in(const Bounds<3>& box, Team& team) const;

private:
    /// The number of turns around the places `margin` above and below one.
    struct Windings {
        int above = 0;
        int below = 0;
    };

    [[nodiscard]] Windings windings(const Vec3& place, double margin) const;
    [[nodiscard]] bool is_inside(int winding) const {
        return (is_oriented_ ? winding : winding % 2) != 0;
    }

    std::vector<Facet> facets_;
    bool is_oriented_;
    Bounds<3> bounds_;
    /// Its sites stand for the facets.
    PointTree<3> tree_;
};

}  // namespace dartfield::analysis
