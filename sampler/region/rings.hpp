// The caller's rings as one path, and what can be told of them without a radius.
#pragma once

#include <span>
#include <vector>

#include "dartfield/request.hpp"

namespace dartfield::detail {

inline constexpr std::size_t max_vertices = 100'000'000;

/// How near an edge a point may lie.
inline constexpr double hair_per_radius = 0x1p-18;

struct Path {
    /// Each ring is closed and followed by a NaN. The holes come last, and wind the other way.
    std::vector<Point2<double>> vertices;
    std::size_t first_hole_vertex = 0;
    /// Of the edges that come near the box.
    double longest_edge = 0;
    /// The length of the edges near the box, summed along x and y. Each counts at most once across.
    double length = 0;
    /// That of the parts less that of the holes, wherever they lie.
    double area = 0;
    bool is_within_box = true;
};

/// Throws `InvalidRequest` for a vertex that is not finite, or too many.
[[nodiscard]] Path join_rings(std::span<const Ring> rings, const Box2& box);

/// Throws `InvalidRequest` if float64 cannot tell the sides of an edge to within a hair.
void check_precision(const Path& path, double least_radius);

}  // namespace dartfield::detail
