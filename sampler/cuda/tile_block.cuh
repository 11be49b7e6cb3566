// What the stages of the tile kernel share: a block's memory, and the tile that it is working on.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "sampler/cuda/block_lists.cuh"
#include "sampler/cuda/shared_grid.cuh"
#include "sampler/tiles/patches.hpp"
#include "sampler/tiles/tile.hpp"

namespace dartfield::detail::cuda {

/// What the host needs to know of a batch. It starts as zeros.
struct BatchReport {
    unsigned long long seam_sum;
    int point_count;
    /// Late points are counted even when there is no room for them.
    int late_count;
    /// Non-zero if a tile ran out of room, so that the batch needs another try with longer lists.
    int has_overflowed;
    /// The tiles that blocks have taken, beyond the first of each.
    int tiles_taken;

    [[nodiscard]] __host__ __device__ bool is_sound() const {
        return seam_sum == 0 && has_overflowed == 0;
    }
};

inline constexpr int max_slices = 10;

/// A block's lists, by number. The empty lists of even and odd rounds are 0 and 1.
inline constexpr int scratch_list = 2;
inline constexpr int bidder_list = 3;
/// A round's darts. When they come in slices, each slice has half the length of a list.
inline constexpr int dart_list = 4;
inline constexpr int lists_per_block = dart_list + max_slices / 2;

__device__ __forceinline__ int empty_list_of(int round) {
    return round % 2;
}

/// The kernel's views of global memory.
struct KernelMemory {
    CellLayout layout;
    Offset* grid;
    const Stamp* stamps;
    std::uint64_t* records;
    int list_capacity;
    /// For each block, if there is a region.
    TileDetail* details;
    LatePoint* late;
    int late_capacity;
    /// If set, it is added to the lattice's seed.
    const std::uint64_t* added_seed;
    /// If set, the report of an earlier try, which makes this one needless if it is sound.
    const BatchReport* previous;
    BatchReport* report;

    [[nodiscard]] __host__ __device__ static std::size_t records_per_block(int list_capacity) {
        return std::size_t{lists_per_block} * (list_capacity + BlockLists::spill);
    }
};

/// The front of a block's shared memory. The tile's cells follow it.
struct SharedState {
    Tile tile;
    std::array<Line, max_tile_side> columns;
    std::array<Line, max_tile_side> rows;
    std::array<int, max_slices> slice_ends;
    BlockLists::Sizes list_sizes;
    int tile_index;
    std::array<Fit, max_patches> patch_fits;
};

/// Each thread has a copy, in registers.
template <int Reach>
struct TileBlock {
    const Task& task;
    const KernelMemory& memory;
    SharedState& shared;
    SharedGrid<Reach> grid;
    BlockLists lists;
    /// Whether any cell of the tile is partly outside the domain.
    bool has_walls = false;
    /// Whether the tile is partly in the region. The compiler always knows.
    bool is_cut_by_region = false;

    [[nodiscard]] __device__ bool meets_domain(Cell cell, Offset corner, int side) const {
        const auto [x, y] = memory.layout.place(cell);
        return square_meets_domain(shared.columns[x], shared.rows[y], corner, side);
    }

    [[nodiscard]] __device__ TileFits fits() const {
        return {task, shared.patch_fits.data(), memory.details[blockIdx.x]};
    }
};

/// Whole cells as a source of pixels for `BlockLists`.
struct WholeCells : CellRectangle {
    __device__ WholeCells(const CellLayout& layout, Range<int> columns, Range<int> rows)
        : CellRectangle(layout.origin, layout.pitch, columns, rows) {
        size = uniform(size);
    }

    __device__ Pixel fetch(const std::uint64_t* /*records*/, int index) const {
        return (*this)[index];
    }
};

}  // namespace dartfield::detail::cuda
