// The checker's fast path. One walk of the tree fetches the points around a whole leaf, and that
// list settles nearly every question about the leaf's points, in loops without branches.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "analysis/geometry.hpp"
#include "analysis/point_tree.hpp"

namespace dartfield::analysis {

template <std::size_t D>
class Neighbourhood {
public:
    explicit Neighbourhood(const PointTree<D>& tree) : tree_(&tree) {}

    /// Fetches what is needed to show that the leaf's points border no gap larger than `gap`.
    void gather(std::size_t leaf, double gap);

    /// Turns to one element of the gathered leaf's sites. The calls below are about that point.
    void focus(const Site<D>& site);

    /// The squared distance to the nearest other point of the whole set.
    [[nodiscard]] double nearest_squared() const;

    /// Some of the points nearby, relative to this one. In space the nearer ones tend to be first.
    [[nodiscard]] std::span<const Vec<D>> neighbours() const { return {near_.data(), near_count_}; }

    /// True if those prove that the point borders no larger gap. False proves nothing, and in space
    /// it is the only answer.
    [[nodiscard]] bool is_enclosed() const;

private:
    /// Bounds the work where a sparse leaf lies beside a dense cluster.
    static constexpr std::size_t capacity = (D == 2 ? 8 : 32) * PointTree<D>::leaf_capacity;

    const PointTree<D>* tree_;
    /// Points up to twice this far away are neighbours.
    double gap_ = 0;
    /// Whether `around_` holds every neighbour of the leaf's points.
    bool complete_ = false;
    std::array<Vec<D>, capacity> around_{};
    std::size_t around_count_ = 0;

    const Site<D>* site_ = nullptr;
    std::array<Vec<D>, capacity> within_reach_{};
    std::array<Vec<D>, capacity> near_{};
    std::size_t near_count_ = 0;
    bool has_twin_ = false;
};

}  // namespace dartfield::analysis
