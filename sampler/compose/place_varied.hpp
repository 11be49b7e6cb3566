// Places a class whose radius follows a density or a spacing map.
#pragma once

#include <utility>

#include "sampler/compose/harvest.hpp"
#include "sampler/compose/placement.hpp"
#include "sampler/field/grading.hpp"
#include "sampler/pattern/rounding.hpp"

namespace dartfield::detail {

struct Sown {
    Layer layer;
    /// As `least_oversize` gives it.
    float oversize;
};

/// Throws darts at a field until no more fit. `crop` says which map the field is of.
template <typename Executor>
Sown sow(Placement<Executor>& placement, double radius, const Newcomers& newcomers,
         const FieldStorage& field, Crop crop) {
    Scene<Executor>& scene = placement.scene;
    Executor& executor = scene.executor;
    const Lattice lattice = make_lattice(placement.request, newcomers.unit);
    Ground& ground = placement.ground_for(radius);
    scene.add_obstacles(ground, newcomers, lattice.inflation);

    crop.terrain = {plan_tree(placement.request.box, lattice, newcomers.unit, field.sizes.most),
                    field.view, ground.region};
    const TreeStorage tree = grow_tree(executor, crop.terrain, [&](double leaves) {
        scene.job.check_working_size(leaves * points_per_leaf, Executor::is_device);
    });
    const LeafPoints points =
        solve(executor, crop.terrain, tree,
              {crop.seed, placement.goal.count.has_value(), placement.checkpoint});
    crop.nodes = tree.nodes.data();
    crop.offsets = points.offsets.data();

    Layer layer{.precision = placement.request.precision,
                .radius = newcomers.radius,
                .least_distance = radius * placement.least_factor};
    harvest(executor, crop, points, newcomers.unit, newcomers.least_factor > 0,
            scene.options.progressive, layer);
    return {std::move(layer),
            crop.is_thinned() ? no_size : least_oversize(executor, crop.terrain.grid, tree)};
}

template <typename Executor>
Layer sow_by_density(Placement<Executor>& placement, double radius) {
    const Scene<Executor>& scene = placement.scene;
    Newcomers newcomers = placement.newcomers(radius);
    // Refuses a radius that the box cannot take, before any memory is spent on it.
    static_cast<void>(make_lattice(placement.request, newcomers.unit));
    Crop crop{};
    crop.seed = placement.request.seed;
    crop.grading = Grading::plan(*scene.intensity, placement.request.box, newcomers.unit,
                                 placement.expected());
    const FieldStorage field = graded_field(scene.executor, crop.grading, newcomers.unit,
                                            placement.request.boundary == Boundary::periodic);
    // A density only thins a class out. It does not make its members larger.
    if (scene.options.classes.empty()) {
        newcomers.least_factor = placement.least_factor;
        newcomers.most_size = field.sizes.most;
        newcomers.graded = &field.view;
    }
    return sow(placement, radius, newcomers, field, crop).layer;
}

/// Nearly always one pass. Darts that were too large for their leaves get another, with the smaller
/// radii left out and the points so far as obstacles.
template <typename Executor>
Layer sow_by_spacing(Placement<Executor>& placement, double radius) {
    const Scene<Executor>& scene = placement.scene;
    if (placement.request.boundary == Boundary::periodic)
        check_period(std::min(scene.box.side(0), scene.box.side(1)), radius * scene.extremes.most);
    Crop crop{};
    crop.seed = placement.request.seed;
    crop.spacing = scene.intensity->texels;
    Newcomers newcomers = placement.newcomers(radius);
    newcomers.own_radius = radius;
    Layer all;
    for (double least = placement.least_factor; least <= scene.extremes.most;
         crop.seed = mix(crop.seed + golden_step)) {
        const FieldStorage field = stepped_field(scene.executor, crop.spacing, least);
        newcomers.unit = radius * least;
        newcomers.least_factor = least;
        newcomers.most_size = field.sizes.most;
        Sown sown = sow(placement, radius, newcomers, field, crop);
        if (newcomers.own == nullptr) {
            all = std::move(sown.layer);
        } else {
            append(scene.executor, all, sown.layer);
        }
        newcomers.own = &all;
        least *= sown.oversize;
    }
    return all;
}

template <typename Executor>
Layer place_varied(Placement<Executor>& placement) {
    const Goal goal = placement.goal;
    Layer layer;
    const auto points_at = [&](double radius) {
        layer = {};
        layer = placement.scene.options.density ? sow_by_density(placement, radius)
                                                : sow_by_spacing(placement, radius);
        return layer.count;
    };
    if (!goal.count) {
        points_at(goal.radius);
        return layer;
    }
    // Thinning adds its own noise, and grading makes the estimate less sure.
    placement.find_radius(placement.count_search({.deviation = 0.4, .bias = 5e-3}), points_at);
    const Array<Index> arrivals = std::move(layer.arrivals);
    if (layer.count > *goal.count)
        rearrange(placement.scene.executor, layer,
                  earliest(placement.scene.executor, arrivals, *goal.count));
    return layer;
}

}  // namespace dartfield::detail
