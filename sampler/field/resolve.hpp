// The last two steps of a round of a field: each dart finds its rivals, and is then kept or not.
#pragma once

#include "sampler/field/round.hpp"

namespace dartfield::detail {

/// Calls `action(rival)` for each of a vector of darts that conflicts with `dart` and comes before
/// it, until one call returns true.
template <typename Lanes, typename Some, typename Action>
DARTFIELD_RULE bool visit_rivals_among(const FieldRound& state, const Some& some, Index dart,
                                       Span2 pitch, Action action) {
    unsigned conflicts =
        some.conflicts(in_frame(state.darts.offsets[dart], pitch), state.darts.half_radii[dart]);
    for (; conflicts != 0; conflicts &= conflicts - 1) {
        const Index rival = Lanes::lane(some.index, lowest_bit(conflicts));
        if (action(rival, state.is_earlier(rival, dart))) return true;
    }
    return false;
}

template <typename Lanes>
DARTFIELD_RULE void find_rivals(const FieldRound& state, Index number) {
    using Darts = Nearby<Lanes, DartsOf>;
    const Index leaf = state.children.leaves[number].leaf;
    const Range<Index> own = state.tree.nodes[leaf].darts;
    if (own.size() == 0) return;
    const Span2 pitch = state.tree.grid.pitch(state.tree.nodes[leaf]);
    Darts darts(state.tree, leaf, state.darts, window_around(state.darts.offsets, own, 1, pitch));
    typename Darts::List list;
    darts.gather(list);

    for (Index dart = own.begin; dart < own.end; ++dart) {
        Rivals& rivals = state.rivals[dart];
        Index count = 0;
        darts.visit([&](const Darts::Some& some) {
            return visit_rivals_among<Lanes>(state, some, dart, pitch,
                                             [&](Index rival, bool is_earlier) {
                                                 // Without a branch on the order: a later dart is
                                                 // overwritten, or left past the end.
                                                 if (count < Rivals::room)
                                                     rivals.darts[count] = rival;
                                                 count += is_earlier;
                                                 return false;
                                             });
        });
        rivals.count = count;
        rivals.leaf = leaf;
        state.fates[dart] = count == 0 ? Fate::kept : Fate::open;
    }
}

/// For `decide`.
struct RivalsOf {
    const FieldRound& state;

    template <typename Action>
    DARTFIELD_RULE void operator()(Index dart, Action action) const {
        const Rivals& rivals = state.rivals[dart];
        for (Index index = 0; index < std::min(rivals.count, Index{Rivals::room}); ++index) {
            if (action(rivals.darts[index])) return;
        }
        if (rivals.count <= Rivals::room) return;
        const Span2 pitch = state.tree.grid.pitch(state.tree.nodes[rivals.leaf]);
        using Darts = Nearby<OneLane, DartsOf>;
        const Darts darts(state.tree, rivals.leaf, state.darts,
                          window_around(state.darts.offsets, {dart, dart + 1}, 1, pitch));
        darts.scan([&](const Darts::Some& some) {
            return visit_rivals_among<OneLane>(
                state, some, dart, pitch,
                [&](Index rival, bool is_earlier) { return is_earlier && action(rival); });
        });
    }
};

DARTFIELD_RULE void keep_winners(const FieldRound& state, Index number) {
    const Index leaf = state.children.leaves[number].leaf;
    Node& node = state.tree.nodes[leaf];
    Index slot = leaf * leaf_slots + node.point_count;
    for (Index dart = node.darts.begin; dart < node.darts.end; ++dart) {
        Fate fate = load_shared(state.fates[dart]);
        if (fate == Fate::open) fate = decide(dart, state.fates, RivalsOf{state});
        if (fate != Fate::kept) continue;
        state.points.offsets[slot] = state.darts.offsets[dart];
        state.points.half_radii[slot] = state.darts.half_radii[dart];
        if (state.arrivals != nullptr) {
            state.arrivals[slot] =
                static_cast<Index>(state.round.index()) << 28 | state.ranks[dart] >> 4;
        }
        ++slot;
    }
    node.point_count = static_cast<std::uint8_t>(slot - leaf * leaf_slots);
}

}  // namespace dartfield::detail
