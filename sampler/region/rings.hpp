// The caller's rings as one path, and what can be told of them without a radius.
#pragma once

#include <span>
#include <vector>

#include "dartfield/request.hpp"

namespace dartfield::detail {

inline constexpr std::size_t max_vertices = 100'000'000;

struct Path {
    /// Each ring is closed and followed by a NaN. Holes wind against the other rings.
    std::vector<Point2<double>> vertices;
    /// The length of the edges near the box, summed along x and y. Each counts at most once across.
    double length = 0;
    /// That of the parts less that of the holes, wherever they lie.
    double area = 0;
    bool is_within_box = true;
};

/// Throws `InvalidRequest` for a vertex that is not finite, or too many.
[[nodiscard]] Path join_rings(std::span<const Ring> rings, const Box2& box);

}  // namespace dartfield::detail
