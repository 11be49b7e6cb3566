// The last stage of a round: pixels are split in four, and the children that are not covered make
// the next empty list. Its size is more than the capacity of a list if any were lost.
#pragma once

#include "sampler/cuda/region.cuh"
#include "sampler/cuda/tile_block.cuh"

namespace dartfield::detail::cuda {

/// `open` has a bit for each child that is not covered.
template <int Reach>
__device__ __forceinline__ void list_children(const TileBlock<Reach>& block, int round,
                                              Pixel parent, unsigned open) {
    const int side = sites_per_cell >> (round + 1);
    if (block.has_walls) {
#pragma unroll 1
        for (int number = 0; number < 4; ++number) {
            const Pixel child = parent.child(number, side);
            if (!block.meets_domain(child.cell(), child.offset(), side)) open &= ~(1U << number);
        }
    }
    push_or_set_aside(block, four([&](int number) { return (open >> number & 1) != 0; }),
                      four([&](int number) { return parent.child(number, side); }), side,
                      empty_list_of(round + 1));
}

template <int Reach>
__device__ __forceinline__ List<Pixel> finish_split(TileBlock<Reach>& block, int round) {
    const int list = empty_list_of(round + 1);
    return {block.lists.start_of(list),
            finish_list<Pixel>(block, list, sites_per_cell >> (round + 1))};
}

/// For rounds before `mask_round`.
template <int Reach, typename Pixels>
__device__ __forceinline__ List<Pixel> split_by_masks(TileBlock<Reach>& block, int round,
                                                      const Pixels& parents) {
    block.lists.for_each_four(parents, [&](const auto& pixels, int first) {
#pragma unroll
        for (int step = 0; step < 4; ++step) {
            const Pixel parent = pixels[step];
            const bool is_real = first + step * warp_lanes < parents.size;
            const unsigned mask = is_real ? block.grid.mask(parent.cell()) : 0;
            list_children(block, round, parent, open_children(mask, parent.offset(), round));
        }
    });
    return finish_split(block, round);
}

template <int Reach>
__device__ __forceinline__ List<Pixel> split_by_points(TileBlock<Reach>& block, Round round,
                                                       List<Pixel> parents) {
    if (round.index() == mask_round && parents.size > block_threads) {
        parents = block.lists.filter(parents, scratch_list, [&](Pixel pixel) {
            return may_be_free(block.grid.mask(pixel.cell()), pixel.offset());
        });
    }
    const CoverTest test(block.grid.metric(), round.pixel_side() / 2);
    block.lists.for_each(parents, [&](Pixel parent, int index) {
        const unsigned open = block.grid.open_children(parent, test);
        list_children(block, round.index(), parent, index < parents.size ? open : 0);
    });
    return finish_split(block, round.index());
}

template <int Reach>
__device__ __forceinline__ List<Pixel> split(TileBlock<Reach>& block, Round round,
                                             List<Pixel> parents) {
    static_assert(mask_round == 2);
    if (round.is_last()) return {};
    if (round.index() == 0) {
        const Tile& tile = block.shared.tile;
        return split_by_masks(
            block, 0, WholeCells(block.memory.layout, tile.columns.refined, tile.rows.refined));
    }
    if (round.index() == 1) return split_by_masks(block, 1, parents);
    return split_by_points(block, round, parents);
}

}  // namespace dartfield::detail::cuda
