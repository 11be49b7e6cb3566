// The marker for the first rounds: a bit mask for each cell, stamped from a table.
//
// While points are still arriving fast, it is far cheaper to stamp each point's disk once than to
// test every dart and pixel against its neighbours. Stamps err on the open side, so they can skip
// work but never change the result.
#pragma once

#include <array>
#include <cstdint>

#include "sampler/tiles/records.hpp"

namespace dartfield::detail {

/// The round whose pixels a mask has a bit for.
inline constexpr int mask_round = 2;

/// A bit for each of a cell's 4 x 4 pixels, x first, set while it may still have a free site.
using OpenMask = std::uint16_t;
inline constexpr OpenMask all_open = 0xffff;

DARTFIELD_RULE constexpr int mask_bit(Offset offset) {
    constexpr int shift = site_bits - mask_round;
    return 4 * (offset_y(offset) >> shift) + (offset_x(offset) >> shift);
}

DARTFIELD_RULE constexpr bool may_be_free(unsigned mask, Offset offset) {
    return (mask >> mask_bit(offset) & 1) != 0;
}

/// A bit for each child of a pixel that the mask shows open. For rounds before `mask_round`.
DARTFIELD_RULE constexpr unsigned open_children(unsigned mask, Offset corner, int round) {
    if (round == 0) {
        // Gathers each quarter's four bits in the lowest of them.
        mask |= mask >> 1;
        mask |= mask >> 4;
        return (mask & 1) | (mask >> 1 & 2) | (mask >> 6 & 4) | (mask >> 7 & 8);
    }
    mask >>= mask_bit(corner);
    return (mask & 3) | (mask >> 2 & 12);
}

/// The masks that a point leaves in the 4 x 4 cells around it: a word for each row of four.
struct alignas(32) Stamp {
    std::array<std::uint64_t, 4> rows;
};

/// A stamp is chosen by this many leading bits of the point's offset on each axis.
inline constexpr int stamp_bits = 6;
using StampTable = std::array<Stamp, 1 << 2 * stamp_bits>;

DARTFIELD_RULE constexpr int stamp_index(Offset offset) {
    constexpr int shift = site_bits - stamp_bits;
    return (offset_y(offset) >> shift << stamp_bits) + (offset_x(offset) >> shift);
}

/// Where a stamp's first cell lies along one axis, relative to the point's own cell.
DARTFIELD_RULE constexpr int stamp_start(int offset) {
    return neighbourhood_start(offset, 2);
}

/// One table serves every lattice, since no cell's diagonal is longer than the radius.
[[nodiscard]] const StampTable& stamp_table();

}  // namespace dartfield::detail
