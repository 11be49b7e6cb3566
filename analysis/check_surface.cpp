#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>
#include <vector>

#include "analysis/checks.hpp"
#include "analysis/surface_search.hpp"
#include "analysis/survey.hpp"
#include "dartfield/error.hpp"

namespace dartfield::analysis {
namespace {

Vec3 normal_of(std::uint64_t point, const std::vector<Facet>& facets,
               const CheckOptions3& options) {
    if (options.faces.empty()) {
        const Vec3 normal = point_of(options.normals, point);
        if (std::isfinite(squared(normal)) && squared(normal) > 0) return direction(normal);
        throw InvalidRequest(fmt::format(
            "the normal at index {} has no direction: give finite ones that are not 0", point));
    }
    const std::uint32_t face = options.faces[point];
    if (face < facets.size()) return facets[face].normal;
    throw InvalidRequest(
        fmt::format("the point at index {} names face {}, and there are {}: count them from 0",
                    point, face, facets.size()));
}

Sides sides_of(std::uint64_t count, const std::vector<Facet>& facets,
               const CheckOptions3& options) {
    validate(options.normals, 3, "the list of normals");
    const std::uint64_t given =
        options.faces.empty() ? options.normals.count : options.faces.size();
    if (given != count) {
        throw InvalidRequest(fmt::format(
            "a two-sided surface has {} points and {} faces or normals: give one for each point",
            count, given));
    }
    std::vector<Vec3> normals(count);
    for (std::uint64_t point = 0; point < count; ++point) {
        normals[point] = normal_of(point, facets, options);
    }
    return Sides(std::move(normals));
}

/// Calls `visit(site)` for each site that is within the tolerance of the facet.
template <typename Visit>
void visit_sites_on(const Facet& facet, double tolerance, const PointTree<3>& tree,
                    const Visit& visit) {
    const Bounds<3> window = facet.bounds().grown(tolerance);
    const auto is_within = [&](const Vec3& place, double reach) {
        return facet.squared_distance(place) <= reach * reach;
    };
    const auto is_wanted = [&](const Bounds<3>& bounds) {
        if (!bounds.meets(window)) return false;
        // A slanted needle passes by most of its own bounds.
        return bounds.longest_side() > window.longest_side() ||
               is_within(bounds.middle(), length(bounds.size()) * 0.51 + tolerance);
    };
    tree.visit_leaves(is_wanted, [&](std::size_t leaf) {
        for (const Site<3>& site : tree.leaf_sites(leaf)) {
            if (window.holds(site.at) && is_within(site.at, tolerance)) visit(site);
        }
        return true;
    });
}

/// Each facet looks for its points, since a tree of needles would not tell them apart.
std::uint64_t count_points_on(std::span<const Facet> facets, double tolerance,
                              const PointTree<3>& tree, Team& team) {
    std::vector<std::atomic_flag> is_counted(tree.sites().size());
    return team.sum(facets.size(), facets_per_batch, [&](std::size_t begin, std::size_t end) {
        std::uint64_t count = 0;
        for (const Facet& facet : facets.subspan(begin, end - begin)) {
            visit_sites_on(facet, tolerance, tree, [&](const Site<3>& site) {
                count += !site.is_fixed() && !is_counted[site.index].test_and_set();
            });
        }
        return count;
    });
}

}  // namespace

CheckReport3 check_in(const Surface& surface, const Cloud& points, const CheckOptions3& options) {
    const Units units(options.radius);
    const double tolerance =
        units.length(options.tolerance.value_or(options.radius / 100), "tolerance");
    Team team(options.threads, options.progress, 3);
    std::vector<Facet> facets = facets_of(surface.mesh, units);
    const Sides sides = surface.is_two_sided ? sides_of(points.count, facets, options) : Sides();
    const std::vector<Facet> pieces =
        pieces_of(std::move(facets), {filled<3>(-infinity), filled<3>(infinity)});
    std::vector<Site<3>> sites = units.sites(points, options.fixed);
    if (sites.empty()) return units.report_of_nothing<CheckReport3>(pieces[0].centre());

    const PointTree<3> tree(std::move(sites), {}, team.size());
    Findings<3> findings = survey_spacing(
        tree, units.radius(), team,
        [&](const Site<3>& site, const Site<3>& other) { return sides.crowds(site, other); });
    const std::uint64_t on_surface = count_points_on(pieces, tolerance, tree, team);
    findings.outside = points.count - on_surface;
    findings.gap = largest_gap_on(pieces, tree, sides, team);
    const double covered = static_cast<double>(on_surface) * ball_measure(2, units.radius());
    return units.report<CheckReport3>(points.count, findings, covered / area_of(pieces));
}

}  // namespace dartfield::analysis
