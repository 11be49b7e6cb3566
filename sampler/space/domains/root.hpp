// The pixels that round 0 starts from.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sampler/region/rect.hpp"

namespace dartfield::detail::space {

/// A size is a radius in units. Where a density asks for more, the points are thinned.
inline constexpr int top_root_level = 9;
inline constexpr float max_root_size = 2 << top_root_level;

/// From 1 to `most`.
DARTFIELD_RULE float size_for(double wanted, float most) {
    return static_cast<float>(wanted > 1 ? std::min<double>(wanted, most) : 1);
}

/// A node of an octree over a volume, or of a quadtree over a triangle. At level k it is 2^k times
/// as wide as at level 0, and all its darts have one size, from 2^k to twice that.
struct Root {
    /// In its own widths. A triangle's has the number of the triangle in place of z.
    std::array<int, 3> at;
    float size;
    std::uint8_t level;
    Fit fit;
};

}  // namespace dartfield::detail::space
