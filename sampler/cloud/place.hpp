// Places and boxes, in the plane or in space.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "sampler/pattern/rule.hpp"

namespace dartfield::detail {

template <int Dimension>
using Place = std::array<double, std::size_t{Dimension}>;

/// It may be flat along any axis that is not periodic.
template <int Dimension>
struct CloudBox {
    Place<Dimension> low;
    Place<Dimension> high;

    [[nodiscard]] DARTFIELD_RULE double side(int axis) const { return high[axis] - low[axis]; }
    [[nodiscard]] double longest_side() const {
        double longest = 0;
        for (int axis = 0; axis < Dimension; ++axis) longest = std::max(longest, side(axis));
        return longest;
    }
};

}  // namespace dartfield::detail
