// One tile in one thread block, from its first dart to its last. Its points never leave shared
// memory until they are final, and no block ever waits for another.
#pragma once

#include <cub/warp/warp_reduce.cuh>

#include "sampler/cuda/resolve.cuh"
#include "sampler/cuda/split.cuh"
#include "sampler/cuda/throw_darts.cuh"
#include "sampler/cuda/tile_block.cuh"

namespace dartfield::detail::cuda {

/// Empties the tile, and hashes its columns and rows.
template <int Reach>
__device__ __forceinline__ void prepare(TileBlock<Reach>& block) {
    static_assert(2 * max_tile_side <= block_threads);
    SharedState& shared = block.shared;
    const int axis = thread_index() < max_tile_side ? 0 : 1;
    const int index = thread_index() - axis * max_tile_side;
    const TileAxis& along = axis == 0 ? shared.tile.columns : shared.tile.rows;
    bool is_cut = false;
    if (index < along.size) {
        const std::uint64_t* const added_seed = block.memory.added_seed;
        const Line line = block.task.lattice.line(axis, along.first_cell + index,
                                                  added_seed == nullptr ? 0 : *added_seed);
        (axis == 0 ? shared.columns : shared.rows)[index] = line;
        is_cut = line.is_cut();
    }
    block.grid.clear();
    block.has_walls = uniform(__syncthreads_or(is_cut)) != 0;
}

/// A warp takes a row, so that its stores coalesce.
template <int Reach>
__device__ __forceinline__ void store(const TileBlock<Reach>& block) {
    const Tile tile = block.shared.tile;
    const Range<int> columns = tile.columns.stored;
    const Range<int> rows = tile.rows.stored;
    constexpr int warps = block_threads / warp_lanes;
    for (int y = rows.begin + thread_index() / warp_lanes; y < rows.end; y += warps) {
        for (int x = columns.begin + lane_index(); x < columns.end; x += warp_lanes) {
            block.memory.grid[tile.grid_index(block.task.batch, x, y)] =
                tile.cropped(x, y, block.grid.word(x, y));
        }
    }
}

template <int Reach>
__device__ __forceinline__ void add_seam_sum(const TileBlock<Reach>& block) {
    const Tile& tile = block.shared.tile;
    unsigned long long sum = 0;
    for (int index = thread_index(); index < tile.seam_cell_count(); index += block_threads) {
        const auto [x, y] = tile.seam_cell(index);
        sum += tile.seam_term(x, y, block.grid.word(x, y));
    }
    using Reduce = cub::WarpReduce<unsigned long long>;
    Reduce::TempStorage unused;  // A whole warp reduces by shuffles alone.
    sum = Reduce(unused).Sum(sum);
    if (lane_index() == 0 && sum != 0) atomicAdd(&block.memory.report->seam_sum, sum);
}

/// Returns false if a list ran out of room. A tile that the region cuts has a copy of the loop to
/// itself, so that the others pay nothing for it.
template <bool IsCutByRegion, int Reach>
__device__ __forceinline__ bool play_rounds(TileBlock<Reach>& block) {
    block.is_cut_by_region = IsCutByRegion;
    const Tile& tile = block.shared.tile;
    const int last_round = block.task.lattice.last_round;
    const auto all_cells = [&] {
        return WholeCells(block.memory.layout, {0, tile.columns.size}, {0, tile.rows.size});
    };
    // Round 0 needs a list only if some cells are left out of it.
    List<Pixel> empty_list;
    if (IsCutByRegion) empty_list = cells_in_region(block, all_cells());
    if (empty_list.size > block.lists.capacity()) return false;
    for (int index = 0; index <= no_late_round; ++index) {
        if (index == block.task.late_round) store(block);
        const bool is_unlisted = index == 0 && !IsCutByRegion;
        if (!is_unlisted && empty_list.size == 0) continue;

        const Round round(index, last_round);
        const Thrown thrown = is_unlisted ? throw_darts(block, Round(0, last_round), all_cells())
                                          : throw_darts(block, round, empty_list);
        if (thrown.dart_count > block.lists.capacity()) return false;
        resolve(block, round, thrown);
        empty_list = split(block, round, empty_list);
        if (empty_list.size > block.lists.capacity()) return false;
    }
    return true;
}

/// Returns false if a list ran out of room.
template <bool HasRegion, int Reach>
__device__ __forceinline__ bool solve_tile(TileBlock<Reach>& block) {
    prepare(block);
    const Fit fit = HasRegion ? fit_patches(block) : Fit::inside;
    if (fit == Fit::outside) store(block);
    if (fit == Fit::straddles && !play_rounds<true>(block)) return false;
    if (fit == Fit::inside && !play_rounds<false>(block)) return false;
    add_seam_sum(block);
    return true;
}

/// A region's tiles take very different times, so there blocks help themselves.
template <bool HasRegion>
__device__ __forceinline__ int next_tile(int tile, SharedState& shared, BatchReport& report) {
    const auto blocks = static_cast<int>(gridDim.x);
    if (!HasRegion) return tile + blocks;
    if (thread_index() == 0) shared.tile_index = blocks + atomicAdd(&report.tiles_taken, 1);
    __syncthreads();
    return uniform(shared.tile_index);
}

/// Each block takes tile after tile. Its dynamic shared memory is a `SharedState` and one tile's
/// cells. Where cells are square, `IsStretched` saves a multiplication in every distance.
template <int Reach, bool IsStretched, bool HasRegion>
__global__ void __launch_bounds__(block_threads, 1)
    solve_tiles(const __grid_constant__ Task task, const __grid_constant__ KernelMemory memory) {
    if (memory.previous != nullptr && memory.previous->is_sound()) return;
    extern __shared__ SharedState shared_memory[];
    // Left to itself, the compiler rebuilds this address from a slow special register at each use.
    const int address = uniform(static_cast<int>(__cvta_generic_to_shared(shared_memory)));
    auto* const shared =
        static_cast<SharedState*>(__cvta_shared_to_generic(static_cast<unsigned>(address)));
    const Metric metric{task.lattice.metric.radius_squared,
                        IsStretched ? task.lattice.metric.y_weight : 1};
    std::uint64_t* const records =
        memory.records + blockIdx.x * KernelMemory::records_per_block(memory.list_capacity);

    for (int tile = static_cast<int>(blockIdx.x); tile < task.tile_count();
         tile = next_tile<HasRegion>(tile, *shared, *memory.report)) {
        __syncthreads();  // The last tile's seam sum may still be reading.
        if (thread_index() == 0) shared->tile = Tile::make(task, tile);
        TileBlock<Reach> block{.task = task,
                               .memory = memory,
                               .shared = *shared,
                               .grid = {reinterpret_cast<int*>(shared + 1), memory.layout, metric},
                               .lists = {records, memory.list_capacity, shared->list_sizes}};
        __syncthreads();
        if (!solve_tile<HasRegion>(block)) {
            if (thread_index() == 0) atomicOr(&memory.report->has_overflowed, 1);
            return;
        }
    }
}

}  // namespace dartfield::detail::cuda
