// The last two steps of a round of a field: each dart finds its rivals, and is then kept or not.
#pragma once

#include <array>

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

template <typename Lanes>
DARTFIELD_RULE void find_rivals(const FieldRound& state, Index number) {
    const Index leaf = state.children.leaves[number].leaf;
    const Range<Index> own = state.tree.nodes[leaf].darts;
    if (own.size() == 0) return;
    const Span2 pitch = state.tree.grid.pitch(state.tree.nodes[leaf]);

    DiskList<Lanes> list;
    typename DiskList<Lanes>::template Column<Index> ranks;
    typename DiskList<Lanes>::template Column<Index> indices;
    int size = 0;
    const bool is_crowded = scan_neighbours<Lanes, DartsOf>(
        state.tree, state.darts, leaf, window_around(state.darts.offsets, own, 1, pitch),
        [&](const SomeSites<Lanes>& some) {
            Lanes::pack(&ranks[size], Lanes::load(state.ranks + some.first), some.real);
            Lanes::pack(&indices[size], Lanes::counting_from(static_cast<int>(some.first)),
                        some.real);
            return (size = list.append(size, some)) > Lanes::room;
        });

    for (Index dart = own.begin; dart < own.end; ++dart) {
        const Contender contender(state, dart, pitch);
        std::array<Index, Rivals::room + Lanes::count> found;
        Index count = 0;
        for (int first = 0; first < std::min(size, int{Lanes::room}); first += Lanes::count) {
            const SomeSites<Lanes> some{Lanes::load(&list.xs[first]), Lanes::load(&list.ys[first]),
                                        Lanes::load(&list.half_radii[first]), 0,
                                        Lanes::first(size - first)};
            const auto theirs = Lanes::load(&indices[first]);
            const unsigned rivals =
                contender.rivals_among<Lanes>(some, Lanes::load(&ranks[first]), theirs);
            if (Lanes::count > 1 || rivals != 0)
                Lanes::pack(&found[std::min(count, Index{Rivals::room})], theirs, rivals);
            count += count_bits(rivals);
        }
        Rivals rivals{static_cast<std::uint16_t>(std::min(count, Index{Rivals::room})),
                      is_crowded || count > Rivals::room,
                      leaf,
                      {}};
        DARTFIELD_UNROLL
        for (Index index = 0; index < Rivals::room; ++index) rivals.darts[index] = found[index];
        state.rivals[dart] = rivals;
        state.fates[dart] = count == 0 && !is_crowded ? Fate::kept : Fate::open;
    }
}

/// For `decide`.
struct RivalsOf {
    const FieldRound& state;

    template <typename Action>
    DARTFIELD_RULE void operator()(Index dart, Action action) const {
        const Rivals& rivals = state.rivals[dart];
        for (int index = 0; index < rivals.count; ++index) {
            if (action(rivals.darts[index])) return;
        }
        if (!rivals.has_more) return;
        const Span2 pitch = state.tree.grid.pitch(state.tree.nodes[rivals.leaf]);
        const Contender contender(state, dart, pitch);
        const Window window = window_around(state.darts.offsets, {dart, dart + 1}, 1, pitch);
        scan_neighbours<OneLane, DartsOf>(
            state.tree, state.darts, rivals.leaf, window, [&](const SomeSites<OneLane>& one) {
                return contender.rivals_among<OneLane>(one,
                                                       static_cast<int>(state.ranks[one.first]),
                                                       static_cast<int>(one.first)) != 0 &&
                       action(one.first);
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
                static_cast<Index>(state.round.index()) << 28 | state.ranks[dart] >> 3;
        }
        ++slot;
    }
    node.point_count = static_cast<std::uint8_t>(slot - leaf * leaf_slots);
}

}  // namespace dartfield::detail
