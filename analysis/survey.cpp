#include "analysis/survey.hpp"

#include <cmath>

#include "analysis/gap_search.hpp"
#include "analysis/neighbourhood.hpp"

namespace dartfield::analysis {
namespace {

template <std::size_t D>
Gap<D> first_guess(const PointTree<D>& tree, const Gap<D>& border) {
    const auto sites = tree.sites();
    GapSearch<D> search(tree, border);
    for (std::size_t index = 0; index < sites.size(); index += guessing_stride(sites.size())) {
        search.examine(sites[index].at);
    }
    return search.largest();
}

}  // namespace

template <std::size_t D>
Findings<D> survey_cells(const PointTree<D>& tree, double radius, Team& team, const Gap<D>& border,
                         std::span<double> spacings) {
    const Gap<D> guess = first_guess(tree, border);
    return team.sum(tree.leaf_count(), leaves_per_batch, [&](std::size_t begin, std::size_t end) {
        Findings<D> findings;
        Neighbourhood<D> around(tree);
        GapSearch<D> search(tree, guess);
        for (std::size_t leaf = begin; leaf < end; ++leaf) {
            around.gather(leaf, search.largest().size_to_beat());
            for (const Site<D>& site : tree.leaf_sites(leaf)) {
                around.focus(site);
                if (!site.is_fixed()) {
                    const double spacing = std::sqrt(around.nearest_squared());
                    findings.add_spacing(spacing, radius);
                    if (!spacings.empty()) spacings[&site - tree.sites().data()] = spacing;
                }
                if (!around.is_enclosed()) search.examine(site.at, around.neighbours());
            }
        }
        findings.gap = search.largest();
        return findings;
    });
}

template Findings<2> survey_cells(const PointTree<2>&, double, Team&, const Gap<2>&,
                                  std::span<double>);
template Findings<3> survey_cells(const PointTree<3>&, double, Team&, const Gap<3>&,
                                  std::span<double>);

}  // namespace dartfield::analysis
