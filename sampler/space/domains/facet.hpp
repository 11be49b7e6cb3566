// A triangle in a frame of its own: x runs along its longest edge, and y toward its apex.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "sampler/pattern/darts.hpp"
#include "sampler/space/engine/vectors.hpp"

namespace dartfield::detail::space {

using Corners = std::array<Vector, 3>;

DARTFIELD_RULE Block bounds_of(const Corners& corners) {
    return Block::at(corners[0]) + Block::at(corners[1]) + Block::at(corners[2]);
}

/// The same for 0 and -0.
DARTFIELD_RULE std::uint64_t hash_of(Vector place) {
    std::uint64_t hash = golden_step;
    DARTFIELD_UNROLL
    for (const double coordinate : place)
        hash = mix(hash + std::bit_cast<std::uint64_t>(coordinate + 0.0));
    return hash;
}

struct Facet {
    Vector origin;
    Vector along;
    Vector across;
    /// Its corners are (0, 0), (length, 0) and (apex, height). The height is 0 if it has no area.
    double length;
    double apex;
    double height;
    /// A hash of its corners, so that its darts do not depend on how a mesh is numbered.
    std::uint64_t key;
    /// Which of the triangle's corners is the origin. The others follow in turn.
    int first;

    DARTFIELD_RULE static Facet of(const Corners& corners) {
        const auto squared = [&](int from) {
            const Vector edge = corners[(from + 1) % 3] - corners[from];
            return dot(edge, edge);
        };
        Facet facet{};
        Corners own = corners;
        double longest = squared(0);
        DARTFIELD_UNROLL
        for (int from = 1; from < 3; ++from) {
            if (squared(from) <= longest) continue;
            longest = squared(from);
            facet.first = from;
            own = {corners[from], corners[(from + 1) % 3], corners[(from + 2) % 3]};
        }
        if (!(longest > 0)) return facet;
        facet.origin = own[0];
        facet.length = sqrt(longest);
        facet.along = (1 / facet.length) * (own[1] - own[0]);
        facet.apex = std::clamp(dot(own[2] - own[0], facet.along), 0.0, facet.length);
        // Twice, since for a needle once leaves it far from square.
        Vector rise = (own[2] - own[0]) - facet.apex * facet.along;
        rise = rise - dot(rise, facet.along) * facet.along;
        const double height = space::length(rise);
        // Corners that were meant to lie in a line do so only to within their rounding.
        if (height <= 0x1p-50 * bounds_of(corners).magnitude()) return facet;
        facet.height = height;
        facet.across = (1 / height) * rise;
        facet.key = mix(mix(hash_of(own[0]) + 3 * hash_of(own[1])) + hash_of(own[2]));
        return facet;
    }

    [[nodiscard]] DARTFIELD_RULE bool has_area() const { return height > 0; }
    [[nodiscard]] DARTFIELD_RULE double area() const { return 0.5 * length * height; }
    [[nodiscard]] DARTFIELD_RULE Vector normal() const { return cross(along, across); }
    [[nodiscard]] DARTFIELD_RULE Vector place(double x, double y) const {
        return origin + (x * along + y * across);
    }

    /// Whether it meets a rectangle that has no negative corner, from `left` to `right` and from
    /// `bottom` up. If a part of the rectangle passes, so does the whole, whatever the rounding.
    [[nodiscard]] DARTFIELD_RULE bool meets(double left, double right, double bottom) const {
        return (bottom <= height) & (bottom * apex <= height * right) &
               (bottom * (length - apex) <= height * (length - left));
    }

    /// The shares of the second corner and of the apex in a place, or in one near it that is
    /// inside.
    [[nodiscard]] DARTFIELD_RULE std::array<double, 2> weights(double x, double y) const {
        const double of_apex = std::min(y / height, 1.0);
        return {std::clamp((x - of_apex * apex) / length, 0.0, 1 - of_apex), of_apex};
    }

    /// From its nearest place to another.
    [[nodiscard]] DARTFIELD_RULE Vector offset_to(Vector other) const {
        const double x = dot(other - origin, along);
        const double y = dot(other - origin, across);
        const auto from = [&](double own_x, double own_y) {
            return (other - origin) - (own_x * along + own_y * across);
        };
        if (y >= 0 && meets(x, x, y)) return from(x, y);
        const auto from_edge = [&](double start, double run, double rise) {
            const double share =
                std::clamp(((x - start) * run + y * rise) / (run * run + rise * rise), 0.0, 1.0);
            return from(start + share * run, share * rise);
        };
        if (y < 0) return from_edge(0, length, 0);
        const Vector left = from_edge(0, apex, height);
        const Vector right = from_edge(length, apex - length, height);
        return dot(left, left) < dot(right, right) ? left : right;
    }

    /// Whether any of it is nearer to a place than `reach`.
    [[nodiscard]] DARTFIELD_RULE bool is_within(double reach, Vector other) const {
        if (!(fabs(dot(other - origin, normal())) < reach)) return false;
        const Vector offset = offset_to(other);
        return dot(offset, offset) < reach * reach;
    }
};

}  // namespace dartfield::detail::space
