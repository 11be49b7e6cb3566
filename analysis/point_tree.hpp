// A balanced k-d tree. Unlike a grid it does not mind clusters or duplicates, and unlike the usual
// libraries it builds in parallel and can answer for a whole leaf of points at once.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "analysis/geometry.hpp"

namespace dartfield::analysis {

/// Nodes are numbered as in a heap, and each holds an equal share of the points, so a node stores
/// nothing but its bounds.
class PointTree {
public:
    static constexpr std::size_t leaf_capacity = 24;

    /// Asks about the place `origin + offset`. The two are never added, so a small offset keeps
    /// all its digits however far out the origin is.
    struct Query {
        Vec origin;
        Vec offset{};
        /// Only points nearer than the root of this count.
        double squared_limit = infinity;
        /// An element of `points()` to overlook. Its copies on a torus still count.
        const Vec* except = nullptr;
    };

    /// Takes at least one point, and reorders them. On a torus they must lie in the domain.
    PointTree(std::vector<Vec> points, const Domain& domain, int threads);

    [[nodiscard]] const Domain& domain() const { return domain_; }
    [[nodiscard]] std::span<const Vec> points() const { return points_; }
    [[nodiscard]] std::size_t leaf_count() const { return bounds_.size() / 2; }
    [[nodiscard]] std::span<const Vec> leaf_points(std::size_t leaf) const;
    [[nodiscard]] const Bounds& leaf_bounds(std::size_t leaf) const {
        return bounds_[leaf_count() + leaf];
    }

    /// The point nearest to the place, or its nearest copy on a torus, relative to the origin.
    [[nodiscard]] std::optional<Vec> nearest(Query query) const;

    /// Calls `visit(leaf)` for each leaf whose bounds meet the window, until one returns false.
    /// Returns whether none did.
    template <typename Visit>
    [[nodiscard]] bool visit_leaves(const Bounds& window, const Visit& visit,
                                    std::size_t node = 1) const {
        if (!bounds_[node].meets(window)) return true;
        if (node >= leaf_count()) return visit(node - leaf_count());
        return visit_leaves(window, visit, 2 * node) && visit_leaves(window, visit, 2 * node + 1);
    }

private:
    /// Where the leaf's points start; the sizes of two leaves differ by one at most.
    [[nodiscard]] std::size_t leaf_start(std::size_t leaf) const;
    void build(std::size_t node, std::size_t first_leaf, std::size_t leaves);
    void search(std::size_t node, Vec shift, Query& query, std::optional<Vec>& found) const;
    [[nodiscard]] double squared_distance(std::size_t node, Vec shift, const Query& query) const;

    std::vector<Vec> points_;
    std::vector<Bounds> bounds_;
    Domain domain_;
};

}  // namespace dartfield::analysis
