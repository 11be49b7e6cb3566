// The largest gap lies on the solid's border, or at a corner of a Voronoi cell inside it.
#include <utility>
#include <vector>

#include "analysis/body.hpp"
#include "analysis/checks.hpp"
#include "analysis/inset_search.hpp"
#include "analysis/surface_search.hpp"
#include "analysis/survey.hpp"
#include "dartfield/error.hpp"

namespace dartfield::analysis {
namespace {

/// A point on the border is inside.
std::uint64_t count_outside(const Core& core, const Bounds<3>& box, const PointTree<3>& tree,
                            double radius, Team& team) {
    const double rounding = 1e-9 * radius;
    const Core widened{core.body, core.depth - rounding};
    const auto is_inside = [&](const Vec3& point) {
        return widened.holds(point) ||
               (widened.depth < 0 && core.body->nearest(point, -widened.depth));
    };
    return team.sum(tree.leaf_count(), leaves_per_batch, [&](std::size_t begin, std::size_t end) {
        std::uint64_t outside = 0;
        for (std::size_t leaf = begin; leaf < end; ++leaf) {
            // Most leaves lie deep inside, and one look shows it.
            const Bounds<3>& bounds = tree.leaf_bounds(leaf);
            const Core deeper{core.body, core.depth + length(bounds.size())};
            const bool is_deep = deeper.holds(bounds.middle());
            for (const Site<3>& site : tree.leaf_sites(leaf)) {
                if (site.is_fixed()) continue;
                outside += !box.owns(site.at) || !(is_deep || is_inside(site.at));
            }
        }
        return outside;
    });
}

}  // namespace

CheckReport3 check_in(const Solid& solid, const Cloud& points, const CheckOptions3& options) {
    const Units units(options.radius);
    const double radius = units.radius();
    const double inset = units.length(solid.inset, "inset");
    Team team(options.threads, options.progress, 4);
    const Body body(facets_of(solid.mesh, units), team.size());
    const Bounds<3> box = solid.box ? units.box(*solid.box) : body.bounds().grown(infinity);
    if (!box.meets(body.bounds())) {
        throw InvalidRequest("the box lies outside the mesh's bounds: give one that meets them");
    }
    const Bounds<3> bounds = box.cropped(body.bounds());
    std::vector<Site<3>> sites = units.sites(points, options.fixed);
    if (sites.empty()) return units.report_of_nothing<CheckReport3>(bounds.middle());

    // A plate just twice as thick as the inset has no room, whichever way rounding goes.
    const Core searched{&body, inset > 0 ? inset + 1e-5 * radius : 0};
    const auto admits = [&](const Vec3& place) { return searched.holds(place); };
    const PointTree<3> tree(std::move(sites), {.bounds = bounds, .admits = admits}, team.size());
    const Gap<3> border = inset > 0
                              ? largest_gap_at_border(searched, tree, radius, team)
                              : largest_gap_on(pieces_of(body.facets(), bounds), tree, {}, team);
    Findings<3> findings = survey_cells(tree, radius, team, border);
    findings.outside = count_outside({&body, inset}, box, tree, radius, team);

    const double volume = body.volume_in(bounds, team);
    const double filled =
        static_cast<double>(points.count - findings.outside) * ball_measure(3, radius);
    return units.report<CheckReport3>(points.count, findings, volume > 0 ? filled / volume : 0);
}

}  // namespace dartfield::analysis
