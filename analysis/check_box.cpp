#include <fmt/core.h>

#include <utility>
#include <vector>

#include "analysis/checks.hpp"
#include "analysis/survey.hpp"
#include "analysis/units.hpp"
#include "dartfield/error.hpp"

namespace dartfield::analysis {
namespace {

/// Of a box that is all rim, the middle is left.
template <std::size_t D>
Bounds<D> without_rim(const Bounds<D>& box, double rim) {
    return box.grown(-rim).joined({box.middle(), box.middle()});
}

template <typename Report, std::size_t D, typename Options>
Report check_box(const Units& units, const Bounds<D>& box, std::vector<Site<D>> sites,
                 const Options& options, std::vector<double>* to_nearest = nullptr) {
    const double rim = units.length(options.rim, "rim");
    if (options.periodic && options.rim > 0) {
        throw InvalidRequest(fmt::format("the rim is {}: give 0 on a periodic box", options.rim));
    }
    Team team(options.threads, options.progress, 1);
    if (sites.empty()) return units.report_of_nothing<Report>(box.low);

    Findings<D> findings;
    std::uint64_t count = 0;
    for (Site<D>& site : sites) {
        count += !site.is_fixed();
        if (box.owns(site.at)) continue;
        findings.outside += !site.is_fixed();
        if (options.periodic) site.at = box.wrapped(site.at);
    }
    const PointTree<D> tree(std::move(sites), {without_rim(box, rim), options.periodic},
                            team.size());
    std::vector<double> spacings(to_nearest ? tree.sites().size() : 0);
    findings.add(survey_cells(tree, units.radius(), team, {}, spacings));
    if (to_nearest) {
        std::size_t kept = 0;
        for (std::size_t index = 0; index < spacings.size(); ++index) {
            spacings[kept] = units.given_length(spacings[index]);
            kept += options.periodic || box.owns(tree.sites()[index].at);
        }
        spacings.resize(kept);
        *to_nearest = std::move(spacings);
    }
    if (options.periodic) findings.gap.place = box.wrapped(findings.gap.place);

    double packing = static_cast<double>(count - (options.periodic ? 0 : findings.outside)) *
                     ball_measure(D, units.radius());
    for (const double side : box.size()) packing /= side;
    return units.report<Report>(count, findings, packing);
}

}  // namespace

CheckReport check_in(const Box2& box, std::span<const Point2<double>> points,
                     const CheckOptions& options, std::vector<double>* to_nearest) {
    const Units units(options.radius);
    const Bounds<2> bounds = units.box(box);
    return check_box<CheckReport>(units, bounds, units.sites(points), options, to_nearest);
}

CheckReport3 check_in(const Box3& box, const Cloud& points, const CheckOptions3& options) {
    const Units units(options.radius);
    const Bounds<3> bounds = units.box(box);
    return check_box<CheckReport3>(units, bounds, units.sites(points, options.fixed), options);
}

}  // namespace dartfield::analysis
