// Places a class whose radius is the same everywhere, with the tiles of an engine.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "sampler/compose/placement.hpp"
#include "sampler/exact_count.hpp"
#include "sampler/room.hpp"
#include "sampler/tiles/footprint.hpp"

namespace dartfield::detail {

/// The squares of a lattice that a region's shape may have points in.
template <typename Executor>
Footprint footprint_of(Executor& executor, const Region& region, const Lattice& lattice,
                       const Rect& box) {
    constexpr std::size_t most_squares = 1 << 24;
    PlotGrid grid{
        .area = box, .origin = {}, .side = {}, .slack = lattice.inflation + lattice.axes[0].pitch};
    for (int axis = 0; axis < 2; ++axis) {
        const LatticeAxis& along = lattice.axes[axis];
        grid.origin[axis] = along.coordinate<double>(along.cells.begin * sites_per_cell);
        grid.side[axis] = along.pitch * sites_per_cell * footprint_side;
    }
    const Survey found = survey(executor, region, grid, most_squares);
    if (found.plots.size() > most_squares) {
        throw InvalidRequest(
            "the region is strewn over more than 3e+10 square radii: give a larger radius, or "
            "sample it in parts");
    }
    Footprint footprint(found.plots.size());
    executor.copy(footprint.data(), found.plots.data(), footprint.size() * sizeof(Plot));
    return footprint;
}

template <typename Executor>
Filled fill_region(Placement<Executor>& placement, Engine& engine, const Lattice& lattice,
                   double radius, const Destination& destination, int late_round) {
    Scene<Executor>& scene = placement.scene;
    Ground& ground = placement.ground_for(radius);
    scene.add_obstacles(ground, placement.newcomers(radius), lattice.inflation);
    // Where most of the box is in the region, the tiles skip the rest quickly enough.
    std::optional<Footprint> footprint;
    if (placement.share < 0.25)
        footprint = footprint_of(scene.executor, ground.region, lattice, scene.box);
    const Array<Region> region = upload<Region>(scene.executor, {&ground.region, 1});
    return fill(engine, lattice, destination,
                {.late_round = late_round,
                 .checkpoint = placement.checkpoint,
                 .region = ground.region.is_whole_box() ? nullptr : region.data(),
                 .has_obstacles = ground.region.obstacles.group_count > 0,
                 .footprint = footprint ? &*footprint : nullptr});
}

/// Writes as many of the points as fit.
template <typename Executor>
Outcome fill_counted(Placement<Executor>& placement, Engine& engine,
                     const Destination& destination) {
    const std::uint64_t count = *placement.goal.count;
    const CountSearch search =
        placement.count_search({.deviation = count_deviation(1), .bias = 5e-4});
    int late_round = choose_late_round(static_cast<double>(count), search.ample());
    Lattice lattice;
    Filled filled;
    const auto points_at = [&](double radius) {
        lattice = make_lattice(placement.request, radius);
        filled =
            fill_region(placement, engine, lattice, radius, destination.first(count), late_round);
        return filled.count + put_in_order(filled.late);
    };
    const double radius = placement.find_radius(search, points_at);
    if (filled.count > count) {
        // Far too many had to be accepted. From round 0, every point is late and can be dropped.
        late_round = 0;
        points_at(radius);
    }
    const std::uint64_t total = std::min<std::uint64_t>(filled.count + filled.late.size(), count);
    if (total <= destination.capacity) {
        append_points(engine, lattice, std::span(filled.late).first(total - filled.count),
                      destination.after(filled.count));
    }
    return {total, radius};
}

/// `provide(points)` gives room for that many, if it can.
template <typename Executor>
Outcome place_uniform(Placement<Executor>& placement, Engine& engine,
                      const std::function<Destination(std::uint64_t)>& provide) {
    const Goal goal = placement.goal;
    const Scene<Executor>& scene = placement.scene;
    double capacity = HUGE_VAL;
    if (goal.radius > 0) {
        // Room that is never touched costs nothing, and edges hold more than their area's share.
        const double generous =
            1.25 * placement.expected_at(goal.radius) + scene.path.length / goal.radius + 1024;
        capacity = std::min(generous, densest_count(placement.request.box, goal.radius));
    }
    if (goal.count) capacity = std::min(capacity, static_cast<double>(*goal.count));

    double radius = goal.radius;
    const auto write = [&](const Destination& destination) {
        if (!goal.count) {
            return fill_region(placement, engine, make_lattice(placement.request, radius), radius,
                               destination, no_late_round)
                .count;
        }
        if (goal.radius == 0 && !scene.has_shape() && !scene.has_obstacles()) {
            radius = fill_exact_count(engine, placement.request, *goal.count, destination,
                                      placement.checkpoint);
            return *goal.count;
        }
        const Outcome outcome = fill_counted(placement, engine, destination);
        radius = outcome.radius;
        return outcome.count;
    };
    const std::uint64_t count =
        write_with_room(static_cast<std::uint64_t>(capacity), provide, write);
    return {count, radius};
}

}  // namespace dartfield::detail
