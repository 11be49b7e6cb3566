// What placing one class involves, whether or not its radius varies: a first guess at how many
// points there will be, and a search for the radius if their number is given.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "sampler/compose/count_search.hpp"
#include "sampler/compose/scene.hpp"
#include "sampler/estimate.hpp"
#include "sampler/exact_count.hpp"

namespace dartfield::detail {

template <typename Executor>
struct Placement {
    /// `scene.begin_class()` has been called, and has found some intensity.
    Placement(Scene<Executor>& its_scene, std::function<void(double)> its_checkpoint)
        : scene(its_scene),
          checkpoint(std::move(its_checkpoint)),
          goal(scene.job.goal(scene.layers.size())),
          request(scene.job.request(scene.layers.size())),
          least_factor(scene.intensity ? scene.intensity->least_factor() : 1) {
        // The polygon's own area is good enough to choose bins and probes by.
        share = scene.mean * scene.job.polygon_share(scene.path.area);
        const double radius =
            goal.count ? std::max(radius_for(static_cast<double>(*goal.count) + 1), goal.radius)
                       : goal.radius;
        if (!goal.count) check_precision(radius);
        // Nor is more needed, if it only sizes a buffer for a polygon that fills much of its box.
        const bool is_area_alone = !scene.mask && !scene.map;
        is_share_rough = is_area_alone && !scene.options.polygon.empty() && !goal.count &&
                         scene.path.is_within_box && share >= 0.25 && expected_at(radius) < 2e8;
        if (is_share_rough) return;
        const double measured = scene.measure(ground_for(radius).region, expected_at(radius));
        // Where the probes bear out a polygon's own area, that is the finer figure.
        if (!is_area_alone || std::abs(measured - share) > 0.003 * share) share = measured;
    }

    void check_precision(double radius) const {
        if (!scene.options.polygon.empty())
            detail::check_precision(scene.path, radius * least_factor);
    }

    /// A number of points that there will surely be about as many as, or more.
    [[nodiscard]] double least_expected() const {
        if (is_share_rough || scene.has_obstacles()) return 0;
        if (goal.radius == 0) return expected();
        // An open box has no rim to add to its area's share.
        return std::min(expected(), share * expected_count(request.box, Boundary::open,
                                                           goal.radius * least_factor));
    }

    [[nodiscard]] double expected_at(double radius) const {
        return expected_count(request.box, request.boundary,
                              radius * least_factor / std::sqrt(share));
    }
    [[nodiscard]] double radius_for(double points) const {
        return radius_for_count(request.box, request.boundary, points) * std::sqrt(share) /
               least_factor;
    }

    /// `search.run`, from a good first guess.
    double find_radius(const CountSearch& search,
                       const std::function<std::uint64_t(double)>& points_at) const {
        // Chance may leave a small count with no point, and so may fixed points that lie closer.
        const double hopeless = radius_for(std::max(search.aim(), 1000.0) +
                                           4 * static_cast<double>(scene.fixed.size())) /
                                3;
        return search.run(first_radius(search.aim()), hopeless, no_area_remedy, [&](double radius) {
            check_precision(radius);
            return points_at(radius);
        });
    }

    /// The first radius to try for a count. A long coast holds more points than its area would.
    [[nodiscard]] double first_radius(double points) const {
        // The length is summed along the axes, and the law of a box has counted a square's coast.
        const double coast =
            scene.mask || scene.map
                ? 0
                : 0.18 * scene.path.length / radius_for(points) - 1.1 * std::sqrt(points);
        const double radius = radius_for(points - std::clamp(coast, 0.0, 0.02 * points));
        return radius - std::min(rounding_bound(request.box, request.boundary, request.precision) /
                                     least_factor,
                                 0.01 * radius);
    }

    /// About how many points there will be, were there no obstacles.
    [[nodiscard]] double expected() const {
        const double full = goal.radius > 0 ? expected_at(goal.radius) : HUGE_VAL;
        return goal.count ? std::min(full, static_cast<double>(*goal.count)) : full;
    }

    /// The shape alone. A polygon is binned anew only for a new radius.
    Ground& ground_for(double radius) {
        if (radius != ground_radius) ground = scene.shape(radius * least_factor);
        ground_radius = radius;
        return ground;
    }

    /// What obstacles go by, when the points are spread to `radius` among themselves.
    [[nodiscard]] Newcomers newcomers(double radius) const {
        return {.radius = goal.radius > 0 ? goal.radius : radius, .unit = radius * least_factor};
    }

    [[nodiscard]] CountSearch count_search(Uncertainty uncertainty) const {
        const Rect& box = scene.box;
        const bool is_spacing = scene.intensity && scene.intensity->use == MapUse::spacing;
        const double most = request.boundary == Boundary::periodic
                                ? (1 - 0x1p-40) * std::min(box.side(0), box.side(1)) /
                                      (is_spacing ? scene.extremes.most : least_factor)
                                : (box.side(0) + box.side(1)) / least_factor;
        if (request.boundary == Boundary::periodic)
            check_surplus(expected_at(std::max(most, goal.radius)),
                          static_cast<double>(*goal.count));
        return {*goal.count, uncertainty, {goal.radius, most}};
    }

    Scene<Executor>& scene;
    std::function<void(double)> checkpoint;
    Goal goal;
    LatticeRequest request;
    /// The least distance between points, over their radius.
    double least_factor;
    /// As `Scene::measure` gives it. If it is 0 there is no room.
    double share = 0;
    /// If so, parts of the polygon that overlap count twice in it.
    bool is_share_rough = false;
    Ground ground;
    double ground_radius = 0;
};

}  // namespace dartfield::detail
