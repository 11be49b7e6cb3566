// Finds the largest gap: it lies at a corner of some point's Voronoi cell.
#pragma once

#include <span>
#include <vector>

#include "analysis/geometry.hpp"
#include "analysis/point_tree.hpp"

namespace dartfield::analysis {

struct Gap {
    /// The distance from `place` to `point`, which is the nearest to it.
    double size = 0;
    Vec place;
    Vec point;
};

/// Keeps the largest gap that it has met, and works out no more of a cell than it takes to show
/// that the cell holds no larger one.
class GapSearch {
public:
    GapSearch(const PointTree& tree, const Gap& largest) : tree_(&tree), largest_(largest) {}

    [[nodiscard]] const Gap& largest() const { return largest_; }

    /// The size that a gap must exceed to matter. The slack spares a lattice, whose gaps differ
    /// only by rounding, from having every one of them worked out.
    [[nodiscard]] double size_to_beat() const { return largest_.size * (1 + 1e-9); }

    /// Searches the cell of one point of the tree. `neighbours` are relative to it; they only save
    /// time, so any that are at hand will do.
    void examine(Vec point, std::span<const Vec> neighbours = {});

private:
    /// Drops the part of the cell that is nearer to `rival` than to `owner`.
    void cut(Vec owner, Vec rival);

    const PointTree* tree_;
    Gap largest_;
    /// The corners of a convex polygon that holds the cell, in order.
    std::vector<Vec> cell_;
    std::vector<Vec> scratch_;
};

}  // namespace dartfield::analysis
