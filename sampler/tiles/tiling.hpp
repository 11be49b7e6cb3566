// How a window of cells is cut into overlapping tiles, each small enough to be solved in a cache
// or in shared memory.
#pragma once

#include <array>

#include "sampler/pattern/lattice.hpp"

namespace dartfield::detail {

/// The cells of a tile, and those of the border beside it, can be numbered in 16 bits.
inline constexpr int max_tile_side = 252;
/// The empty cells around a tile, which spare the neighbourhood scans any bounds check.
inline constexpr int tile_border = 3;

template <typename Integer>
DARTFIELD_RULE constexpr Integer divide_up(Integer dividend, Integer divisor) {
    return (dividend + divisor - 1) / divisor;
}

/// Tiles along one axis of a window. A tile answers for its core, and reaches a halo beyond it.
struct AxisTiling {
    int window_size = 0;
    int halo = 0;
    int tile_size = 0;
    int count = 0;

    [[nodiscard]] DARTFIELD_RULE Range<int> extent(int tile) const {
        const int begin = tile * (tile_size - 2 * halo);
        return {begin, tile + 1 == count ? window_size : begin + tile_size};
    }

    [[nodiscard]] DARTFIELD_RULE Range<int> core(int tile) const {
        const Range<int> all = extent(tile);
        return {tile == 0 ? 0 : all.begin + halo, tile + 1 == count ? window_size : all.end - halo};
    }
};

using Tiling = std::array<AxisTiling, 2>;

/// What a backend can hold, and what a tile costs it.
struct TileLimits {
    /// How many tiles are solved at once.
    int workers = 1;
    /// The most cells in a tile, its border included.
    int max_cells = 0;
    int max_side = max_tile_side;
    /// The time that even an empty tile takes, in cells.
    int fixed_cost = 0;
    /// A window of fewer cells is not worth sharing among workers.
    int least_shared_cells = 0;
    /// How many cells outside a region take as long to pass over as a batch takes to start.
    int cells_per_start = 100'000;
};

/// The tiling that should finish first. Throws `Error` if no tile can hold such a halo.
[[nodiscard]] Tiling plan_tiling(std::array<int, 2> window_size, int halo,
                                 const TileLimits& limits);

}  // namespace dartfield::detail
