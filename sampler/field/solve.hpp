// Throws darts at a tree until no more fit: the engine's loop, for a radius that varies.
#pragma once

#include <functional>
#include <utility>

#include "sampler/field/round.hpp"

namespace dartfield::detail {

/// The points of a tree, `leaf_slots` places for each leaf.
struct LeafPoints {
    Array<Offset> offsets;
    Array<float> half_radii;
    Array<Index> arrivals;
};

struct SolveRequest {
    std::uint64_t seed;
    bool needs_arrivals;
    /// Called after each round with the share that is done. It may throw.
    std::function<void(double)> checkpoint;
    /// As in `Round`.
    int last_round = site_bits;
};

struct EmptyListStorage {
    Array<OpenLeaf> leaves;
    Array<Offset> pixels;

    [[nodiscard]] EmptyList view() const { return {leaves.data(), pixels.data()}; }
};

/// The four pixels of each leaf whose children are its first.
template <typename Executor>
EmptyListStorage whole_leaves(Executor& executor, std::size_t count) {
    EmptyListStorage list{{executor, count}, {executor, 4 * count}};
    executor.for_each(count, [view = list.view()] DARTFIELD_KERNEL(Index leaf) {
        view.leaves[leaf] = {leaf, {4 * leaf, 4 * leaf + 4}};
        for (int number = 0; number < 4; ++number) {
            view.pixels[4 * leaf + number] = child_corner(0, number, sites_per_cell / 2);
        }
    });
    return list;
}

/// Returns the next empty list.
template <typename Executor>
EmptyListStorage play_round(Executor& executor, FieldRound state, const EmptyListStorage& parents) {
    const std::size_t open_count = parents.leaves.size();
    const Array<Verdict> verdicts(executor, parents.pixels.size());
    const Array<Yield> yields(executor, open_count + 1);
    set_all(executor, yields.data() + open_count, 1, Yield{});
    state.parents = parents.view();
    state.verdicts = verdicts.data();
    state.yields = yields.data();
    executor.run_step(LeafStep::refine, state, open_count);
    const Yield total = executor.scan(yields.data(), yields.size());

    EmptyListStorage children{{executor, total.leaves}, {executor, total.pixels}};
    const Array<Offset> offsets(executor, total.darts);
    const Array<float> half_radii(executor, total.darts);
    const Array<Index> ranks(executor, total.darts);
    const Array<Index> dart_leaves(executor, total.darts);
    const Array<Rivals> rivals(executor, total.darts);
    const Array<Fate> fates(executor, total.darts);
    state.children = children.view();
    state.darts = {offsets.data(), half_radii.data()};
    state.dart_count = total.darts;
    state.dart_leaves = dart_leaves.data();
    state.ranks = ranks.data();
    state.rivals = rivals.data();
    state.fates = fates.data();
    executor.run_step(LeafStep::list, state, open_count);
    executor.run_step(LeafStep::find_rivals, state, total.leaves);
    executor.run_step(LeafStep::keep_winners, state, total.leaves);
    return children;
}

template <typename Executor>
LeafPoints solve(Executor& executor, const Terrain& terrain, const TreeStorage& tree,
                 const SolveRequest& request) {
    const std::size_t slots = tree.nodes.size() * leaf_slots;
    LeafPoints points{{executor, slots}, {executor, slots}, {}};
    if (request.needs_arrivals) points.arrivals = {executor, slots};

    EmptyListStorage empty_list = whole_leaves(executor, tree.nodes.size());
    double share_left = 1;
    for (int index = first_field_round; index <= request.last_round && empty_list.leaves.size() > 0;
         ++index) {
        const FieldRound state{.tree = tree.view(terrain.grid),
                               .field = terrain.field,
                               .region = terrain.region,
                               .seed = request.seed,
                               .round = Round(index, request.last_round),
                               .points = {points.offsets.data(), points.half_radii.data()},
                               .arrivals = points.arrivals.data()};
        empty_list = play_round(executor, state, empty_list);
        request.checkpoint(1 - (share_left *= 0.75));
    }
    return points;
}

}  // namespace dartfield::detail
