// What the engine starts from: bins for a domain's roots, the first empty list, and fixed points.
#pragma once

#include <cmath>
#include <functional>
#include <utility>

#include "sampler/space/domains/find_roots.hpp"
#include "sampler/space/engine/make_bins.hpp"
#include "sampler/space/engine/solve.hpp"

namespace dartfield::detail::space {

/// One try at filling a domain.
struct Sowing {
    const Array<Vector>& fixed;
    /// That of a point of size 1.
    double least_radius;
    /// The density that asks for size 1, and the largest size that the domain has room for.
    double peak = 1;
    float most_size = 1;
    /// As in `SolveRequest`.
    std::function<void(double)> checkpoint = nullptr;
    int last_round = last_space_round;
};

struct Bed {
    BinStorage bins;
    EmptyListStorage empty_list;
    PointStore points;
};

/// The fixed points that can reach the grid, sorted by bin.
struct FixedBalls {
    Array<BinId> ids;
    Array<Ball> balls;
    Sorted sorted;

    [[nodiscard]] BinRuns runs() const { return {ids, sorted}; }
};

/// A fixed point has the size that a new one would have there. `most_size` bounds those.
template <typename Executor>
FixedBalls bin_fixed(Executor& executor, const Grid& grid, const Array<Vector>& fixed,
                     const Grader& grader, float most_size) {
    if (fixed.size() == 0) return {};
    const Array<BinId> ids(executor, fixed.size());
    const Array<Ball> balls(executor, fixed.size());
    const Array<Index> near = select(
        executor, fixed.size(),
        [=, bounds = grid.bounds(grid.whole()), fixed = fixed.data(), ids = ids.data(),
         balls = balls.data()] DARTFIELD_KERNEL(Index index) {
            Vector place = fixed[index];
            double gap = 0;
            DARTFIELD_UNROLL
            for (int axis = 0; axis < 3; ++axis) {
                const GridAxis& along = grid.axes[axis];
                const bool is_out =
                    place[axis] < bounds.low[axis] || place[axis] > bounds.high[axis];
                if (grid.is_periodic && is_out) {
                    const double rest = fmod(place[axis] - along.origin, along.period);
                    place[axis] = along.origin + (rest < 0 ? rest + along.period : rest);
                }
                gap = std::max(gap, Block::at(place).gap_to(bounds, axis));
            }
            if (!(gap < most_size * grid.unit)) return false;
            const float size =
                std::max(grader.graded(Block::at(place), Grader::harmless_step * most_size) /
                             Grader::harmless_step,
                         1.0F);
            int level = 0;
            while (level < top_root_level && static_cast<float>(2 << level) < size) ++level;
            ids[index] = grid.bin_at(place, level);
            const auto [x, y, z] = narrowed((1 / grid.unit) * (place - grid.corner(ids[index])));
            balls[index] = {x, y, z, 0.5F * std::min(size, most_size)};
            return true;
        },
        32);
    FixedBalls binned{gather(executor, ids.data(), near), gather(executor, balls.data(), near), {}};
    binned.sorted = sort_by_bin(executor, grid, binned.ids, most_size > 1 ? top_root_level : 0);
    return binned;
}

/// With room for about `expected` points, which move as their bins fill.
template <typename Executor>
PointStore store_for(Executor& executor, const Bins& bins, const FixedBalls& fixed,
                     double expected) {
    const BinRuns runs = fixed.runs();
    const double room = std::min(2 * runs.items + expected + 1024, 0x1p31);
    PointStore store{{executor, bins.count + std::size_t{1}},
                     {executor, static_cast<std::size_t>(room)},
                     runs.items};
    const BallList list = store.view();
    set_all(executor, list.spans, store.spans.size(), Span{});
    executor.for_each(
        runs.count,
        [=] DARTFIELD_KERNEL(Index run) { list.spans[bins.find(runs.id(run))] = runs.span(run); },
        8);
    executor.for_each(
        runs.items,
        [=, balls = fixed.balls.data()] DARTFIELD_KERNEL(Index index) {
            list.balls[index] = balls[runs.order[index]];
            list.sites[index] = no_site;
            list.ranks[index] = 0;
        },
        4);
    return store;
}

/// The bins that either roots or fixed points are in.
template <typename Executor>
BinStorage bins_for(Executor& executor, const Grid& grid, const BinRuns& roots,
                    const BinRuns& fixed) {
    if (fixed.count == 0) return sparse_bins(executor, grid, roots);
    const Array<BinId> both(executor, std::size_t{roots.count} + fixed.count);
    executor.for_each(both.size(), [=, ids = both.data()] DARTFIELD_KERNEL(Index run) {
        ids[run] = run < roots.count ? roots.id(run) : fixed.id(run - roots.count);
    });
    return sparse_bins(executor, grid, {both, sort_by_bin(executor, grid, both, top_root_level)});
}

/// The first empty list, but for its pixels, which are in the order of the runs.
template <typename Executor>
EmptyListStorage open_bins(Executor& executor, const Bins& bins, const BinRuns& runs) {
    EmptyListStorage list{{executor, runs.count}, {executor, runs.items}};
    executor.for_each(
        runs.count,
        [=, open = list.bins.data()] DARTFIELD_KERNEL(Index run) {
            open[run] = {bins.find(runs.id(run)), runs.span(run).begin, runs.span(run).count};
        },
        8);
    return list;
}

}  // namespace dartfield::detail::space
