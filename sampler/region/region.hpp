// The part of the box in which darts may land: inside the polygon, on the mask, and clear of
// every obstacle. It is fixed before the first dart, so tiles and their proof need not know of it.
//
// It judges the coordinates as they are delivered, so rounding cannot carry a point out of it.
#pragma once

#include <algorithm>

#include "sampler/region/mask.hpp"
#include "sampler/region/obstacles.hpp"
#include "sampler/region/outline.hpp"

namespace dartfield::detail {

/// A view, for kernels to copy. Each of its parts may be absent.
struct Region {
    Outline outline{};
    Mask mask{};
    Obstacles obstacles{};

    [[nodiscard]] DARTFIELD_RULE bool has_shape() const {
        return outline.edges != nullptr || mask.sums != nullptr;
    }
    [[nodiscard]] DARTFIELD_RULE bool is_whole_box() const {
        return !has_shape() && obstacles.group_count == 0;
    }

    /// In the polygon and the mask together.
    [[nodiscard]] DARTFIELD_RULE Fit fit_shape(const Rect& rect) const {
        const Fit in_mask = mask.sums != nullptr ? mask.fit(rect) : Fit::inside;
        if (in_mask == Fit::outside || outline.edges == nullptr) return in_mask;
        return std::min(in_mask, outline.fit(rect));
    }
};

}  // namespace dartfield::detail
