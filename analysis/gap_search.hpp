// Finds the largest gap in a box: it lies at a corner of some point's Voronoi cell.
#pragma once

#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "analysis/findings.hpp"
#include "analysis/point_tree.hpp"
#include "analysis/polygon.hpp"
#include "analysis/polyhedron.hpp"

namespace dartfield::analysis {

/// Keeps the largest gap that it has met, and works out no more of a cell than it takes to show
/// that the cell holds no larger one.
template <std::size_t D>
class GapSearch {
public:
    /// If the domain admits only part of its box, `largest` must be no less than any gap on the
    /// border of that part.
    GapSearch(const PointTree<D>& tree, const Gap<D>& largest) : tree_(&tree), largest_(largest) {}

    [[nodiscard]] const Gap<D>& largest() const { return largest_; }

    /// Searches the cell of one point of the tree. `neighbours` are relative to it; they only save
    /// time, so any that are at hand will do.
    void examine(const Vec<D>& point, std::span<const Vec<D>> neighbours = {});

private:
    /// The same, no further than `reach` along each axis. Returns whether it found a larger gap.
    bool search(const Vec<D>& point, std::span<const Vec<D>> neighbours, double reach);
    /// The corner that is farthest from `owner`, if it would beat the largest gap.
    [[nodiscard]] std::optional<Vec<D>> farthest_corner(const Vec<D>& owner) const;

    const PointTree<D>* tree_;
    Gap<D> largest_;
    /// It holds the cell.
    std::conditional_t<D == 2, Polygon, Polyhedron> hull_;
    /// Corners of the cell that the domain does not admit.
    std::vector<Vec<D>> refused_;
};

}  // namespace dartfield::analysis
