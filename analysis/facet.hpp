// The triangles of a mesh.
#pragma once

#include <array>
#include <vector>

#include "analysis/geometry.hpp"
#include "analysis/units.hpp"
#include "dartfield/space.hpp"

namespace dartfield::analysis {

struct Facet {
    std::array<Vec3, 3> corners{};
    /// Of length 1; or 0 if the triangle has no area, to within the rounding of its corners.
    Vec3 normal{};

    [[nodiscard]] bool has_area() const { return normal != Vec3{}; }
    [[nodiscard]] double area() const;
    [[nodiscard]] Vec3 centre() const {
        return corners[0] + (corners[1] - corners[0] + (corners[2] - corners[0])) * (1.0 / 3);
    }
    [[nodiscard]] Bounds<3> bounds() const {
        return {lower(lower(corners[0], corners[1]), corners[2]),
                upper(upper(corners[0], corners[1]), corners[2])};
    }
    /// It must have an area.
    [[nodiscard]] double squared_distance(const Vec3& place) const;
};

/// `a * d - b * c`, right to its last digits however nearly the two cancel.
[[nodiscard]] double determinant(double a, double b, double c, double d);

/// Of length 1, or 0 if the vector is.
[[nodiscard]] Vec3 direction(const Vec3& vector);

/// One for each triangle. Throws `InvalidRequest` if the mesh is bad, or has no area.
[[nodiscard]] std::vector<Facet> facets_of(const Mesh& mesh, const Units& units);

[[nodiscard]] double area_of(const std::vector<Facet>& facets);

/// The parts of the facets that lie in the box and have an area. Large ones are split, so that
/// there are some thousands to share among threads.
[[nodiscard]] std::vector<Facet> pieces_of(std::vector<Facet> facets, const Bounds<3>& box);

}  // namespace dartfield::analysis
