#include "analysis/neighbourhood.hpp"

#include <algorithm>
#include <cmath>

namespace dartfield::analysis {
namespace {

// The point's Voronoi cell is convex, so it lies within the circle of radius `gap` if every place
// on that circle is nearer to a neighbour. Each neighbour claims an arc, and the arcs close the
// circle if the end of each lies inside another.
bool close_circle(std::span<const Vec<2>> neighbours, double gap) {
    // Keeps rounding from letting an arc vouch for its own end.
    const double margin = 1e-12 * gap * gap;
    bool closed = !neighbours.empty();
    for (const Vec<2>& neighbour : neighbours) {
        const double half_chord = std::sqrt(gap * gap - squared(neighbour) / 4);
        const Vec<2> across{-neighbour[1], neighbour[0]};
        const Vec<2> end = neighbour * 0.5 + across * (half_chord / length(neighbour));
        double claim = 0;
        for (const Vec<2>& other : neighbours) claim = std::max(claim, dot(other, end * 2 - other));
        closed &= claim > margin;
    }
    return closed;
}

}  // namespace

template <std::size_t D>
void Neighbourhood<D>::gather(std::size_t leaf, double gap) {
    // Where the points are dense a smaller gap is as easy to rule out, and takes fewer of them.
    const Bounds<D>& bounds = tree_->leaf_bounds(leaf);
    gap_ = std::min(gap, bounds.longest_side() / (D == 2 ? 3 : 2.5));
    const Bounds<D> window = bounds.grown(2 * gap_);

    around_count_ = 0;
    const auto append = [&](std::size_t source) {
        if (around_count_ + PointTree<D>::leaf_capacity > capacity) return false;
        std::size_t count = around_count_;
        for (const Site<D>& site : tree_->leaf_sites(source)) {
            around_[count] = site.at;
            count += window.holds(site.at);
        }
        around_count_ = count;
        return true;
    };
    append(leaf);
    complete_ =
        tree_->visit_leaves([&](const Bounds<D>& other) { return other.meets(window); },
                            [&](std::size_t other) { return other == leaf || append(other); });
    if (tree_->domain().periodic && !tree_->domain().bounds.surrounds(window)) complete_ = false;
}

template <std::size_t D>
void Neighbourhood<D>::focus(const Site<D>& site) {
    site_ = &site;
    const Vec<D> centre = site.at;
    const double reach_squared = 4 * gap_ * gap_;
    std::size_t count = 0;
    for (const Vec<D>& other : std::span(around_.data(), around_count_)) {
        within_reach_[count] = other - centre;
        count += squared(other - centre) <= reach_squared;
    }
    // Shell by shell, since a polyhedron that is cut close at first is missed by many later cuts.
    // The point itself is in none, nor is any twin that lies on top of it.
    constexpr std::array outer_squares{0.4, 0.6, 0.8, 1.0};
    std::size_t taken = 0;
    double inner = 0;
    for (const double share : std::span(outer_squares).last(D == 2 ? 1 : outer_squares.size())) {
        const double outer = share * reach_squared;
        for (const Vec<D>& offset : std::span(within_reach_.data(), count)) {
            near_[taken] = offset;
            taken += (squared(offset) > inner) & (squared(offset) <= outer);
        }
        inner = outer;
    }
    near_count_ = taken;
    has_twin_ = count - taken > 1;
}

template <std::size_t D>
double Neighbourhood<D>::nearest_squared() const {
    if (has_twin_) return 0;
    double least = infinity;
    for (const Vec<D>& offset : neighbours()) least = std::min(least, squared(offset));
    if (complete_ && near_count_ > 0) return least;

    const auto nearer =
        tree_->nearest({.origin = site_->at, .squared_limit = least, .except = site_});
    return nearer ? squared(nearer->offset) : least;
}

template <std::size_t D>
bool Neighbourhood<D>::is_enclosed() const {
    if constexpr (D == 2) return close_circle(neighbours(), gap_);
    return false;
}

template class Neighbourhood<2>;
template class Neighbourhood<3>;

}  // namespace dartfield::analysis
