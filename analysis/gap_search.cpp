#include "analysis/gap_search.hpp"

#include <algorithm>
#include <cmath>

namespace dartfield::analysis {

template <std::size_t D>
void GapSearch<D>::examine(const Vec<D>& point, std::span<const Vec<D>> neighbours) {
    // No border crosses the cell beyond the largest gap, so a lobe that reaches further is admitted
    // whole or not at all, and its root tells which. The tree is slow far outside a solid.
    const Domain<D>& domain = tree_->domain();
    const bool root_tells = domain.admits && largest_.size > 0 && domain.bounds.holds(point);
    if (root_tells && !search(point, neighbours, 1.25 * largest_.size)) return;
    search(point, neighbours, infinity);
}

template <std::size_t D>
bool GapSearch<D>::search(const Vec<D>& point, std::span<const Vec<D>> neighbours, double reach) {
    // Everything is relative to an origin in or beside the cell, so map coordinates lose nothing.
    const auto& [bounds, periodic, admits] = tree_->domain();
    const Vec<D> origin = bounds.clamp(point);
    const Vec<D> owner = point - origin;
    const Bounds<D> box = periodic ? Bounds<D>{bounds.size() * -0.5, bounds.size() * 0.5}
                                   : Bounds<D>{bounds.low - origin, bounds.high - origin};
    hull_.reset(box.cropped({filled<D>(-reach), filled<D>(reach)}));
    refused_.clear();

    constexpr std::size_t cuts_between_looks = 8;
    for (std::size_t index = 0; index < neighbours.size(); ++index) {
        if (index % cuts_between_looks == 0 && !farthest_corner(owner)) return false;
        hull_.cut(owner, owner + neighbours[index]);
    }
    // Many cells can meet at the largest gap, as on a ring, and there the tree is at its slowest.
    if (largest_.size > 0) hull_.cut(owner, largest_.point - origin);

    while (const auto corner = farthest_corner(owner)) {
        // A rival must be nearer by more than rounding, or its cut might not remove the corner.
        const double limit = squared(*corner - owner) * (1 - 1e-13);
        const auto rival =
            tree_->nearest({.origin = origin, .offset = *corner, .squared_limit = limit});
        if (rival) {
            hull_.cut(owner, rival->offset);
        } else if (admits && !admits(origin + *corner)) {
            refused_.push_back(*corner);
        } else {
            largest_ = {.size = length(*corner - owner), .place = origin + *corner, .point = point};
            return true;
        }
    }
    return false;
}

template <std::size_t D>
std::optional<Vec<D>> GapSearch<D>::farthest_corner(const Vec<D>& owner) const {
    std::optional<Vec<D>> farthest;
    double most = largest_.size_to_beat() * largest_.size_to_beat();
    for (const Vec<D>& corner : hull_.corners()) {
        const double reach = squared(corner - owner);
        if (reach <= most || std::ranges::find(refused_, corner) != refused_.end()) continue;
        most = reach;
        farthest = corner;
    }
    return farthest;
}

template class GapSearch<2>;
template class GapSearch<3>;

}  // namespace dartfield::analysis
