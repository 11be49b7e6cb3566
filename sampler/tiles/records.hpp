// Pixels and darts as a tile's lists hold them: one 64-bit word each.
#pragma once

#include <bit>
#include <cstdint>

#include "sampler/pattern/darts.hpp"
#include "sampler/pattern/lattice.hpp"

namespace dartfield::detail {

/// A cell's index in a backend's own array for the tile. It rises row by row, and fits 16 bits.
using Cell = std::uint32_t;

/// An entry of the empty list. The round says how large it is.
struct Pixel {
    std::uint64_t bits;

    DARTFIELD_RULE static constexpr Pixel make(Cell cell, Offset corner) {
        return {std::uint64_t{corner} << 32 | cell};
    }
    [[nodiscard]] DARTFIELD_RULE constexpr Cell cell() const { return bits & 0xffff; }
    /// Of its low corner.
    [[nodiscard]] DARTFIELD_RULE constexpr Offset offset() const {
        return static_cast<Offset>(bits >> 32);
    }
    /// Children are numbered from 0 to 3, x first.
    [[nodiscard]] DARTFIELD_RULE constexpr Pixel child(int number, int child_side) const {
        return {bits | std::uint64_t{make_offset(number & 1, number >> 1) * child_side} << 32};
    }
};

/// A rectangle of whole cells as a list of pixels, which needs no memory.
struct CellRectangle {
    int size;
    Cell first;
    int row_gap;
    /// 2^31 over the width, rounded up: for 16-bit numbers a multiplication by it divides exactly.
    std::uint32_t inverse_width;

    /// In an array where the tile starts at `origin`, and rows are `pitch` apart.
    DARTFIELD_RULE CellRectangle(Cell origin, int pitch, Range<int> columns, Range<int> rows)
        : size(columns.size() * rows.size()),
          first(origin + rows.begin * pitch + columns.begin),
          row_gap(pitch - columns.size()),
          inverse_width((1U << 31) / columns.size() + 1) {}

    DARTFIELD_RULE Pixel operator[](int index) const {
        const std::uint64_t twice = 2 * static_cast<std::uint32_t>(index);
        const auto row = static_cast<std::uint32_t>(twice * inverse_width >> 32);
        return Pixel::make(first + index + row * row_gap, 0);
    }
};

/// The rank and then the cell, so that the darts of a round compare in order of arrival.
struct Dart {
    std::uint64_t bits;

    DARTFIELD_RULE static constexpr Dart make(Cell cell, Rank rank) { return {rank << 16 | cell}; }
    [[nodiscard]] DARTFIELD_RULE constexpr Cell cell() const { return bits & 0xffff; }
    [[nodiscard]] DARTFIELD_RULE constexpr Rank rank() const { return bits >> 16; }
    [[nodiscard]] DARTFIELD_RULE constexpr Offset offset() const { return offset_of(rank()); }

    /// Which of `count` slices of its round the dart arrives in. Early slices are shorter, since
    /// more of their darts find room.
    [[nodiscard]] DARTFIELD_RULE constexpr int slice(int count) const {
        const auto time = static_cast<int>(bits >> 52);
        return time * (8191 * count - time * count) >> 24;
    }

    DARTFIELD_RULE friend constexpr bool operator<(Dart a, Dart b) { return a.bits < b.bits; }
};

/// The first cell, along one axis, of the `2 * reach` that can hold a conflicting point. It is
/// relative to the site's own cell, and the same for every site in one half of that cell.
DARTFIELD_RULE constexpr int neighbourhood_start(int offset, int reach) {
    return (offset >> (site_bits - 1)) - reach;
}

/// Where a site's neighbourhood starts, and where in it the site lies.
///
/// Coordinates are floats with 2^23 added. Such a float's low bits are just the whole number, so a
/// point's word becomes one by bit operations, and subtracting the probe's gives an exact distance.
struct Probe {
    /// The bits of the float 2^23.
    static constexpr int bias = 0x4b000000;

    int first_cell;
    float x;
    float y;

    DARTFIELD_RULE static Probe make(Cell cell, Offset site, int reach, int pitch) {
        const int start_x = neighbourhood_start(offset_x(site), reach);
        const int start_y = neighbourhood_start(offset_y(site), reach);
        return {static_cast<int>(cell) + start_y * pitch + start_x,
                std::bit_cast<float>(bias + offset_x(site) - start_x * sites_per_cell),
                std::bit_cast<float>(bias + offset_y(site) - start_y * sites_per_cell)};
    }
};

}  // namespace dartfield::detail
