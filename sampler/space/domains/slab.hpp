// A shortcut for the many questions about one bin on the edge of a solid. Two parallel planes hold
// all of the surface that is near it. Beyond each there is nothing to cross, so one ray tells
// whether all of that side is inside.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "sampler/space/domains/interior.hpp"

namespace dartfield::detail::space {

/// By default it knows nothing.
struct Slab {
    /// Finer meshes have few bins for their triangles, and are searched instead.
    static constexpr int most_triangles = 48;

    Vector centre{};
    Vector normal{};
    /// How far the edge of the region reaches against the normal, and along it.
    std::array<double, 2> reaches{HUGE_VAL, HUGE_VAL};
    /// Of what lies beyond each.
    std::array<Fit, 2> beyond{Fit::outside, Fit::outside};

    /// It holds in a ball that reaches the inset beyond a block.
    DARTFIELD_RULE static Slab within(const Block& block, const Interior& interior) {
        const Vector centre = block.centre();
        const double rounding = 0x1p-42 * interior.magnitude;
        const double radius = 0.5001 * length(block.sides()) + interior.inset + 4 * rounding;
        std::array<Index, most_triangles> faces;
        int count = 0;
        Vector sum{};
        const bool are_too_many = interior.search_near(centre, radius, [&](Index face) {
            if (count == most_triangles) return true;
            faces[count++] = face;
            const Vector own = interior.facets[face].normal();
            sum = dot(sum, own) < 0 ? sum - own : sum + own;
            return false;
        });
        if (are_too_many || count == 0) return {};

        Slab slab{centre, (1 / length(sum)) * sum, {-HUGE_VAL, -HUGE_VAL}};
        for (int index = 0; index < count; ++index)
            slab.hold(interior.facets[faces[index]], radius);
        for (int side = 0; side < 2; ++side) {
            slab.reaches[side] += rounding + 1e-6 * radius;
            const double depth = (side == 0 ? -0.5 : 0.5) * (slab.reaches[side] + radius);
            if (slab.reaches[side] > 0.999 * radius) {
                slab.reaches[side] = HUGE_VAL;
            } else if (interior.is_enclosed(centre + depth * slab.normal)) {
                slab.beyond[side] = Fit::inside;
                slab.reaches[side] += interior.inset;
            } else {
                // Whatever is within the inset of the outside is lost with it.
                slab.reaches[side] -= interior.inset;
            }
        }
        return slab;
    }

    /// For a part of that block. It is empty if a search would tell more.
    [[nodiscard]] DARTFIELD_RULE std::optional<Fit> fit(const Block& block) const {
        const double height = dot(normal, block.centre() - centre);
        const double spread =
            0.5 * dot({fabs(normal[0]), fabs(normal[1]), fabs(normal[2])}, block.sides());
        DARTFIELD_UNROLL
        for (int side = 0; side < 2; ++side) {
            if ((side == 0 ? -height : height) - spread > reaches[side]) return beyond[side];
        }
        if (beyond[0] != beyond[1] && 2 * spread > reaches[0] + reaches[1]) return Fit::straddles;
        return std::nullopt;
    }

private:
    /// Widens it for a triangle's corners, or for the disk that its plane cuts from the ball.
    DARTFIELD_RULE void hold(const Facet& facet, double radius) {
        const auto height = [&](double x, double y) {
            return dot(normal, facet.place(x, y) - centre);
        };
        const std::array corners{height(0, 0), height(facet.length, 0),
                                 height(facet.apex, facet.height)};
        const Vector own = facet.normal();
        const double distance = dot(own, facet.origin - centre);
        const double middle = distance * dot(own, normal);
        const double tilt =
            sqrt(std::max(radius * radius - distance * distance, 0.0)) * length(cross(own, normal));
        const double low = std::max(std::min({corners[0], corners[1], corners[2]}), middle - tilt);
        const double high = std::min(std::max({corners[0], corners[1], corners[2]}), middle + tilt);
        reaches = {std::max(reaches[0], -low), std::max(reaches[1], high)};
    }
};

}  // namespace dartfield::detail::space
