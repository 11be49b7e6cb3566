// Passes over all the points of a tree. Fixed points are neighbours, but are not judged.
#pragma once

#include <cstddef>
#include <span>

#include "analysis/findings.hpp"
#include "analysis/point_tree.hpp"
#include "analysis/team.hpp"

namespace dartfield::analysis {

inline constexpr std::size_t points_per_batch = 8192;
inline constexpr std::size_t leaves_per_batch = 512;

/// The spacing, and the largest gap in the tree's domain. `border` is as `GapSearch` needs it.
/// Unless `spacings` is empty, it gets each site's distance to its nearest neighbour.
template <std::size_t D>
[[nodiscard]] Findings<D> survey_cells(const PointTree<D>& tree, double radius, Team& team,
                                       const Gap<D>& border = {}, std::span<double> spacings = {});

/// The spacing alone, between the sites for which `interact(site, other)` holds.
template <typename Interact>
[[nodiscard]] Findings<3> survey_spacing(const PointTree<3>& tree, double radius, Team& team,
                                         const Interact& interact) {
    return team.sum(tree.sites().size(), points_per_batch, [&](std::size_t begin, std::size_t end) {
        Findings<3> findings;
        for (const Site<3>& site : tree.sites().subspan(begin, end - begin)) {
            if (site.is_fixed()) continue;
            const auto accepts = [&](const Site<3>& other) { return interact(site, other); };
            const auto nearest = tree.nearest({.origin = site.at, .except = &site}, accepts);
            if (nearest) findings.add_spacing(length(nearest->offset), radius);
        }
        return findings;
    });
}

/// Steps through a few items from all over a set. Their largest gap spares most others a search.
[[nodiscard]] inline std::size_t guessing_stride(std::size_t items) {
    return static_cast<std::size_t>(std::sqrt(items)) * 4;
}

}  // namespace dartfield::analysis
