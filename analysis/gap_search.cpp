#include "analysis/gap_search.hpp"

#include <algorithm>
#include <cmath>

namespace dartfield::analysis {

void GapSearch::examine(Vec point, std::span<const Vec> neighbours) {
    // Everything is relative to an origin in or beside the cell, so map coordinates lose nothing.
    const auto& [bounds, periodic] = tree_->domain();
    const Vec origin = bounds.clamp(point);
    const Vec owner = point - origin;
    const Vec low = periodic ? bounds.size() * -0.5 : bounds.low - origin;
    const Vec high = periodic ? bounds.size() * 0.5 : bounds.high - origin;
    cell_ = {low, {high.x, low.y}, high, {low.x, high.y}};

    for (const Vec neighbour : neighbours) cut(owner, owner + neighbour);
    // Many cells can meet at the largest gap, as on a ring, and there the tree is at its slowest.
    if (largest_.size > 0) cut(owner, largest_.point - origin);

    while (!cell_.empty()) {
        const auto reach = [&](Vec corner) { return squared(corner - owner); };
        const Vec corner = std::ranges::max(cell_, {}, reach);
        const double size = std::sqrt(reach(corner));
        if (size <= size_to_beat()) return;

        // A rival must be nearer by more than rounding, or its cut might not remove the corner.
        const auto rival = tree_->nearest(
            {.origin = origin, .offset = corner, .squared_limit = reach(corner) * (1 - 1e-13)});
        if (!rival) {
            largest_ = {.size = size, .place = origin + corner, .point = point};
            return;
        }
        cut(owner, *rival);
    }
}

void GapSearch::cut(Vec owner, Vec rival) {
    if (cell_.empty()) return;
    const auto excess = [&](Vec corner) { return dot(rival - owner, corner * 2 - rival - owner); };
    scratch_.clear();
    Vec from = cell_.back();
    double from_excess = excess(from);
    for (const Vec to : cell_) {
        const double to_excess = excess(to);
        if ((from_excess > 0) != (to_excess > 0)) {
            scratch_.push_back(from + (to - from) * (from_excess / (from_excess - to_excess)));
        }
        if (to_excess <= 0) scratch_.push_back(to);
        from = to;
        from_excess = to_excess;
    }
    cell_.swap(scratch_);
}

}  // namespace dartfield::analysis
