#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

#include "analysis/checks.hpp"
#include "analysis/survey.hpp"
#include "analysis/units.hpp"

namespace dartfield::analysis {

CheckReport3 check_in(const Cloud& cloud, const Cloud& points, const CheckOptions3& options) {
    const Units units(options.radius);
    Team team(options.threads, options.progress, 3);
    const auto cloud_point = [&](std::uint64_t index) {
        return units.point(cloud, index, "cloud's point");
    };
    // In order, so that of several bad points it is always the first that is named.
    for (std::uint64_t index = 0; index < cloud.count; ++index) cloud_point(index);
    std::vector<Site<3>> sites = units.sites(points, options.fixed);
    if (sites.empty()) {
        return cloud.count > 0 ? units.report_of_nothing<CheckReport3>(cloud_point(0))
                               : CheckReport3{.largest_gap = 0};
    }

    const PointTree<3> tree(std::move(sites), {}, team.size());
    Findings<3> findings =
        survey_spacing(tree, units.radius(), team, [](const auto&, const auto&) { return true; });

    // Of the sites that share a place, the tree always gives the same one.
    std::vector<std::atomic_flag> is_in_cloud(tree.sites().size());
    const auto flag_of = [&](const Site<3>* site) -> std::atomic_flag& {
        return is_in_cloud[site - tree.sites().data()];
    };
    findings.add(team.sum(cloud.count, points_per_batch, [&](std::size_t begin, std::size_t end) {
        Gap<3> largest;
        for (std::size_t index = begin; index < end; ++index) {
            const Vec3 place = cloud_point(index);
            const auto [site, offset] = *tree.nearest({.origin = place});
            const double size = length(offset);
            if (size == 0) flag_of(site).test_and_set();
            if (size > largest.size) largest = {.size = size, .place = place, .point = site->at};
        }
        return Findings<3>{.gap = largest};
    }));

    const auto is_stranger = [&](const Site<3>& site) {
        return !site.is_fixed() && !flag_of(&site).test() &&
               !flag_of(tree.nearest({.origin = site.at})->site).test();
    };
    findings.outside =
        team.sum(tree.sites().size(), points_per_batch, [&](std::size_t begin, std::size_t end) {
            return std::ranges::count_if(tree.sites().subspan(begin, end - begin), is_stranger);
        });
    return units.report<CheckReport3>(points.count, findings, 0);
}

}  // namespace dartfield::analysis
