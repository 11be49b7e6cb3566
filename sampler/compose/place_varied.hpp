// Places a class whose radius follows a density or a spacing map.
#pragma once

#include <cmath>
#include <optional>
#include <utility>

#include "sampler/compose/placement.hpp"
#include "sampler/field/grading.hpp"
#include "sampler/field/leaf.hpp"
#include "sampler/field/solve.hpp"

namespace dartfield::detail {

/// A point of a solved tree, and whether it is kept.
struct Crop {
    Terrain terrain;
    const Node* nodes;
    const Offset* offsets;
    /// For a spacing map, only its `density` is set, and every point is kept.
    Grading grading;
    std::uint64_t seed;

    [[nodiscard]] DARTFIELD_RULE bool is_thinned() const { return terrain.field.is_graded; }

    struct Point {
        Point2<double> place;
        float size;
    };

    [[nodiscard]] DARTFIELD_RULE LeafFrame frame_of(Index leaf) const {
        return LeafFrame::of(terrain.grid, terrain.field, seed, nodes, leaf);
    }

    [[nodiscard]] DARTFIELD_RULE Point point(const LeafFrame& leaf, int slot) const {
        const Offset* const site = offsets + (leaf.index * leaf_slots + slot);
        return {terrain.grid.place(leaf.node, *site),
                leaf.sizes_at<OneLane>(terrain.grid, terrain.field, site, 1)};
    }

    /// A bit for each slot of the leaf whose point is kept.
    [[nodiscard]] DARTFIELD_RULE Index kept_slots(Index leaf) const {
        const int count = nodes[leaf].point_count;
        if (!is_thinned()) return (1U << count) - 1;
        const LeafFrame frame = frame_of(leaf);
        Index kept = 0;
        for (int slot = 0; slot < count; ++slot) {
            const auto [place, size] = point(frame, slot);
            const auto lot = static_cast<int>(
                mix(~frame.key + offsets[leaf * leaf_slots + slot] * golden_step) >> 34);
            // A chance that only rounding has taken under 1 keeps every point.
            kept |= Index{lot * (0x1p-30 - 0x1p-48) < grading.chance(place, size)} << slot;
        }
        return kept;
    }
};

/// One try at a radius.
struct Sowing {
    FieldStorage field{};
    TreeStorage tree{};
    LeafPoints points{};
    Crop crop{};
    Array<Index> kept_slots{};
    Tally kept{};
};

template <typename Executor>
Sowing sow(Placement<Executor>& placement, double radius) {
    Scene<Executor>& scene = placement.scene;
    Executor& executor = scene.executor;
    const Intensity& intensity = *scene.intensity;
    const LatticeRequest& request = placement.request;
    const bool is_density = intensity.use == MapUse::density;
    const bool is_periodic = request.boundary == Boundary::periodic;
    Newcomers newcomers = placement.newcomers(radius);
    const Lattice lattice = make_lattice(request, newcomers.unit);
    if (is_periodic && !is_density) check_period(request.box, radius * scene.extremes.most);

    Sowing sowing;
    Grading grading{intensity, {}};
    if (is_density)
        grading = Grading::plan(intensity, request.box, newcomers.unit, placement.expected());
    sowing.field = is_density ? graded_field(executor, grading, newcomers.unit, is_periodic)
                              : stepped_field(executor, intensity);
    // A density only thins a class out. It does not make its members larger.
    if (!is_density || scene.options.classes.empty()) {
        newcomers.field = &sowing.field.view;
        newcomers.least_factor = placement.least_factor;
        newcomers.most_size = sowing.field.sizes.most;
    }
    Ground& ground = placement.ground_for(radius);
    scene.add_obstacles(ground, newcomers, lattice.inflation);

    const Terrain terrain{plan_tree(request.box, lattice, newcomers.unit, sowing.field.sizes.most),
                          sowing.field.view, ground.region};
    sowing.tree = grow_tree(executor, terrain, [&](double leaves) {
        Job::check_working_size(leaves * points_per_leaf, Executor::is_device);
    });
    sowing.points = solve(executor, terrain, sowing.tree,
                          {request.seed, placement.goal.count.has_value(), placement.checkpoint});
    sowing.tree.links = {};

    sowing.crop = {terrain, sowing.tree.nodes.data(), sowing.points.offsets.data(), grading,
                   request.seed};
    sowing.kept_slots = {executor, sowing.tree.nodes.size()};
    sowing.kept = tally(
        executor, sowing.tree.nodes.size(),
        [crop = sowing.crop, slots = sowing.kept_slots.data()] DARTFIELD_KERNEL(Index leaf) {
            slots[leaf] = crop.kept_slots(leaf);
            return count_bits(slots[leaf]);
        },
        64);
    return sowing;
}

/// Writes the kept points leaf by leaf, and their arrivals if those were recorded.
template <typename Executor>
Layer harvest(Placement<Executor>& placement, const Sowing& sowing, double radius,
              Array<Index>& arrivals) {
    const Scene<Executor>& scene = placement.scene;
    Executor& executor = scene.executor;
    const Newcomers newcomers = placement.newcomers(radius);
    const std::size_t count = sowing.kept.total;
    Layer layer{.precision = placement.request.precision,
                .count = count,
                .radius = newcomers.radius,
                .least_distance = newcomers.unit};
    layer.point_storage = {executor, count * point_bytes(layer.precision)};
    if (!sowing.crop.is_thinned() || scene.options.classes.empty())
        layer.radius_storage = {executor, count * real_bytes(layer.precision)};
    if (scene.options.progressive) layer.spacings = {executor, count};
    if (sowing.points.arrivals.data() != nullptr) arrivals = {executor, count};

    executor.for_each(
        sowing.tree.nodes.size(),
        [=, crop = sowing.crop, slots = sowing.kept_slots.data(),
         starts = sowing.kept.starts.data(), points = layer.points(), radii = layer.radii(),
         spacings = layer.spacings.data(), times = sowing.points.arrivals.data(),
         kept_times = arrivals.data()] DARTFIELD_KERNEL(Index leaf) {
            const LeafFrame frame = crop.frame_of(leaf);
            std::uint64_t next = starts[leaf];
            for (Index left = slots[leaf]; left != 0; left &= left - 1, ++next) {
                const auto [point, size] = crop.point(frame, lowest_bit(left));
                points.set_point(next, point);
                if (radii.data != nullptr) {
                    radii.set(next, crop.is_thinned()
                                        ? size * newcomers.unit
                                        : crop.grading.density.texels.at(point) * newcomers.radius);
                }
                if (spacings != nullptr) {
                    spacings[next] = static_cast<float>(
                        crop.is_thinned() ? size / sqrt(crop.grading.chance(point, size)) : size);
                }
                if (times != nullptr)
                    kept_times[next] = times[leaf * leaf_slots + lowest_bit(left)];
            }
        },
        64);
    return layer;
}

template <typename Executor>
Layer place_varied(Placement<Executor>& placement) {
    const Goal goal = placement.goal;
    Sowing sowing;
    const auto points_at = [&](double radius) {
        sowing = {};
        sowing = sow(placement, radius);
        return sowing.kept.total;
    };
    double radius = goal.radius;
    if (goal.count) {
        // Thinning adds its own noise, and grading makes the estimate less sure.
        const CountSearch search = placement.count_search({.deviation = 0.4, .bias = 5e-3});
        radius = placement.find_radius(search, points_at);
    } else {
        points_at(radius);
    }
    Array<Index> arrivals;
    Layer layer = harvest(placement, sowing, radius, arrivals);
    sowing = {};
    if (goal.count && layer.count > *goal.count) {
        rearrange(placement.scene.executor, layer,
                  earliest(placement.scene.executor, arrivals, *goal.count));
    }
    return layer;
}

}  // namespace dartfield::detail
