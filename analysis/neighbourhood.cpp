#include "analysis/neighbourhood.hpp"

#include <algorithm>
#include <cmath>

namespace dartfield::analysis {

void Neighbourhood::gather(std::size_t leaf, double gap) {
    // Where the points are dense a smaller gap is as easy to rule out, and takes fewer of them.
    const Bounds& bounds = tree_->leaf_bounds(leaf);
    gap_ = std::min(gap, std::max(bounds.size().x, bounds.size().y) / 3);
    const Bounds window = bounds.grown(2 * gap_);

    around_count_ = 0;
    const auto append = [&](std::size_t source) {
        if (around_count_ + PointTree::leaf_capacity > capacity) return false;
        std::size_t count = around_count_;
        for (const Vec point : tree_->leaf_points(source)) {
            around_[count] = point;
            const Vec excess = max(window.low - point, point - window.high);
            count += std::max(excess.x, excess.y) <= 0;
        }
        around_count_ = count;
        return true;
    };
    append(leaf);
    complete_ = tree_->visit_leaves(
        window, [&](std::size_t other) { return other == leaf || append(other); });
    if (tree_->domain().periodic && !tree_->domain().bounds.surrounds(window)) complete_ = false;
}

void Neighbourhood::focus(const Vec& point) {
    point_ = &point;
    const Vec centre = point;
    const double reach_squared = 4 * gap_ * gap_;
    std::size_t count = 0;
    for (const Vec other : std::span(around_.data(), around_count_)) {
        near_[count] = other - centre;
        count += squared(other - centre) <= reach_squared;
    }
    // The point itself is among them, and so is any twin that lies on top of it.
    near_count_ = 0;
    for (const Vec offset : std::span(near_.data(), count)) {
        near_[near_count_] = offset;
        near_count_ += squared(offset) > 0;
    }
    has_twin_ = count - near_count_ > 1;
}

double Neighbourhood::nearest_squared() const {
    if (has_twin_) return 0;
    double least = infinity;
    for (const Vec offset : neighbours()) least = std::min(least, squared(offset));
    if (complete_ && near_count_ > 0) return least;

    const auto nearer =
        tree_->nearest({.origin = *point_, .squared_limit = least, .except = point_});
    return nearer ? squared(*nearer) : least;
}

// The point's Voronoi cell is convex, so it lies within the circle of radius `gap_` if every place
// on that circle is nearer to a neighbour. Each neighbour claims an arc, and the arcs close the
// circle if the end of each lies inside another.
bool Neighbourhood::is_enclosed() const {
    // Keeps rounding from letting an arc vouch for its own end.
    const double margin = 1e-12 * gap_ * gap_;
    bool enclosed = near_count_ > 0;
    for (const Vec neighbour : neighbours()) {
        const double distance = std::sqrt(squared(neighbour));
        const double half_chord = std::sqrt(gap_ * gap_ - squared(neighbour) / 4);
        const Vec end = neighbour * 0.5 + Vec{-neighbour.y, neighbour.x} * (half_chord / distance);
        double claim = 0;
        for (const Vec other : neighbours()) claim = std::max(claim, dot(other, end * 2 - other));
        enclosed &= claim > margin;
    }
    return enclosed;
}

}  // namespace dartfield::analysis
