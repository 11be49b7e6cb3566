// Convex polygons, and cutting them.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "analysis/geometry.hpp"

namespace dartfield::analysis {

/// Appends the corners of the part of a polygon where the linear function `excess` is not above 0.
template <std::size_t D, typename Excess>
void append_clipped(const std::vector<Vec<D>>& corners, const Excess& excess,
                    std::vector<Vec<D>>& out) {
    if (corners.empty()) return;
    Vec<D> from = corners.back();
    double from_excess = excess(from);
    for (const Vec<D>& to : corners) {
        const double to_excess = excess(to);
        if ((from_excess > 0) != (to_excess > 0)) {
            out.push_back(from + (to - from) * (from_excess / (from_excess - to_excess)));
        }
        if (to_excess <= 0) out.push_back(to);
        from = to;
        from_excess = to_excess;
    }
}

/// What is left of a rectangle.
class Polygon {
public:
    void reset(const Bounds<2>& box) {
        corners_ = {box.corner(0), box.corner(1), box.corner(3), box.corner(2)};
    }

    [[nodiscard]] std::span<const Vec<2>> corners() const { return corners_; }

    /// Drops the part that is nearer to `rival` than to `owner`.
    void cut(const Vec<2>& owner, const Vec<2>& rival) {
        const auto excess = [&](const Vec<2>& corner) { return lead(rival, owner, corner); };
        scratch_.clear();
        append_clipped(corners_, excess, scratch_);
        corners_.swap(scratch_);
    }

private:
    std::vector<Vec<2>> corners_;
    std::vector<Vec<2>> scratch_;
};

}  // namespace dartfield::analysis
