// Finds the largest gap on triangles.
#pragma once

#include <span>

#include "analysis/facet.hpp"
#include "analysis/findings.hpp"
#include "analysis/point_tree.hpp"
#include "analysis/sides.hpp"
#include "analysis/team.hpp"

namespace dartfield::analysis {

inline constexpr std::size_t facets_per_batch = 64;

/// It is infinite if some facet is ignored by every point. Takes one pass.
[[nodiscard]] Gap<3> largest_gap_on(std::span<const Facet> facets, const PointTree<3>& tree,
                                    const Sides& sides, Team& team);

}  // namespace dartfield::analysis
