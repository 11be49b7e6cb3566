// The second step of a round of a field: once the yields have been scanned, each leaf writes the
// pixels and the darts that its verdicts name.
#pragma once

#include <algorithm>
#include <cstdint>

#include "sampler/field/round.hpp"

namespace dartfield::detail {

DARTFIELD_RULE void list_dart(const FieldRound& state, const Node& leaf, std::uint64_t leaf_key,
                              Offset parent, int bit, Index dart) {
    const Offset pixel = child_corner(parent, bit % 4, state.round.pixel_side());
    const Rank rank =
        state.round.nth_throw(bit / 4 - 1).dart(state.round.pixel_key(leaf_key, pixel), pixel);
    const bool is_flat = leaf.sizes.least == leaf.sizes.most;
    const float size =
        is_flat ? leaf.sizes.least
                : size_at(state.field, leaf, state.tree.grid.place(leaf, offset_of(rank)));
    state.darts.offsets[dart] = offset_of(rank);
    state.darts.half_radii[dart] = state.tree.grid.half_radius(size);
    state.ranks[dart] = leading_bits(rank);
}

DARTFIELD_RULE void list_leaf(const FieldRound& state, Index number) {
    const OpenLeaf open = state.parents.leaves[number];
    const Yield start = state.yields[number];
    const Yield end = state.yields[number + 1];
    const Node leaf = state.tree.nodes[open.leaf];
    // An empty range may outlast this round's list, and must stay in bounds in the later ones.
    state.tree.nodes[open.leaf].darts =
        start.darts < end.darts ? Range<Index>{start.darts, end.darts} : Range<Index>{};
    if (end.leaves == start.leaves) return;
    state.children.leaves[start.leaves] = {open.leaf, {start.pixels, end.pixels}};

    const std::uint64_t leaf_key = key_of_leaf(state.seed, leaf);
    const int side = state.round.pixel_side();
    Index pixel = start.pixels;
    Index dart = start.darts;
    for (Index first = open.pixels.begin; first < open.pixels.end; first += 64) {
        std::uint64_t have_darts = 0;
        for (Index parent = first; parent < std::min(first + 64, open.pixels.end); ++parent) {
            const Offset corner = state.parents.pixels[parent];
            const Verdict verdict = state.verdicts[parent];
            have_darts |= std::uint64_t{verdict > 15} << (parent - first);
            // Without a branch on the verdict: a child that is not open is overwritten.
            DARTFIELD_UNROLL
            for (int child = 0; child < 4; ++child) {
                if (pixel < end.pixels)
                    state.children.pixels[pixel] = child_corner(corner, child, side);
                pixel += static_cast<Index>(verdict >> child & 1);
            }
        }
        // One loop over the darts of all of them, for the same reason.
        for (Verdict done = 15; have_darts != 0; ++dart) {
            const Index parent = first + lowest_bit(have_darts);
            const Verdict left = state.verdicts[parent] & ~done;
            list_dart(state, leaf, leaf_key, state.parents.pixels[parent], lowest_bit(left), dart);
            const bool is_last = (left & (left - 1)) == 0;
            done = (left ^ (left - 1)) >> (is_last ? 63 : 0) | 15;
            have_darts &= have_darts - is_last;
        }
    }
}

}  // namespace dartfield::detail
