// Which of a round's darts conflict, and which of them become points.
#pragma once

#include "sampler/field/round.hpp"

namespace dartfield::detail {

/// One dart, for others to be compared with.
struct Contender {
    Span2 place;
    float half_radius;
    int rank;
    int index;

    DARTFIELD_RULE Contender(const FieldRound& state, Index dart, Span2 pitch)
        : place{static_cast<float>(offset_x(state.darts.offsets[dart])) * pitch[0],
                static_cast<float>(offset_y(state.darts.offsets[dart])) * pitch[1]},
          half_radius(state.darts.half_radii[dart]),
          rank(static_cast<int>(state.ranks[dart])),
          index(static_cast<int>(dart)) {}

    /// A bit for each of some darts that conflicts with this one and comes before it.
    template <typename Lanes>
    [[nodiscard]] DARTFIELD_RULE unsigned rivals_among(const SomeSites<Lanes>& some,
                                                       Lanes::Ints ranks,
                                                       Lanes::Ints indices) const {
        const auto room =
            clearance(some.x - place[0], some.y - place[1], some.half_radius + half_radius);
        const auto lateness = ranks - rank + ((indices - index) >> 31);
        return Lanes::negatives(Lanes::bits_of(room) & lateness) & some.real;
    }
};

/// Calls `action(rival)` for each of a dart's rivals, until a call returns true.
template <typename Action>
DARTFIELD_RULE void scan_rivals(const FieldRound& state, Index dart, Action action) {
    const Index leaf = state.dart_leaves[dart];
    const Contender contender(state, dart, state.tree.grid.pitch(state.tree.nodes[leaf]));
    const Window window{contender.place, {0, 0}, 1.0001F * contender.half_radius};
    scan_neighbours<OneLane, DartsOf>(
        state.tree, state.darts, leaf, window, [&](const SomeSites<OneLane>& one) {
            const auto rank = static_cast<int>(state.ranks[one.first]);
            return contender.rivals_among<OneLane>(one, rank, static_cast<int>(one.first)) != 0 &&
                   action(one.first);
        });
}

/// For `list_rivals` and `decide_listed`.
struct RivalsOf {
    const FieldRound& state;

    template <typename Action>
    DARTFIELD_RULE void operator()(Index dart, Action action) const {
        scan_rivals(state, dart, action);
    }
};

DARTFIELD_RULE Fate fate_of(const FieldRound& state, Index dart) {
    return decide_listed(dart, state.fates, state.rivals, RivalsOf{state});
}

/// Adds a leaf's kept darts to its points. `fate(dart)` says which those are.
template <typename FateOf>
DARTFIELD_RULE void keep_winners(const FieldRound& state, Index leaf, FateOf fate) {
    Node& node = state.tree.nodes[leaf];
    const Range<Index> darts = node.darts;
    Index slot = leaf * leaf_slots + node.point_count;
    for (Index dart = darts.begin; dart < darts.end; ++dart) {
        if (fate(dart) != Fate::kept) continue;
        state.points.offsets[slot] = state.darts.offsets[dart];
        state.points.half_radii[slot] = state.darts.half_radii[dart];
        if (state.arrivals != nullptr) {
            state.arrivals[slot] =
                static_cast<Index>(state.round.index()) << 28 | state.ranks[dart] >> 3;
        }
        ++slot;
    }
    if (darts.size() > 0) node.point_count = static_cast<std::uint8_t>(slot - leaf * leaf_slots);
}

}  // namespace dartfield::detail
