// How the tile kernel keeps to a region.
//
// Asking the region takes hundreds of instructions, and few darts or pixels need it. So each stage
// sets those aside, and a phase of their own takes them with full warps.
#pragma once

#include <array>

#include "sampler/cuda/tile_block.cuh"

namespace dartfield::detail::cuda {

/// It is idle during the stages that set items aside.
inline constexpr int doubt_list = bidder_list;

// Out of line, so that their registers and arrays are not the whole kernel's.
__device__ __noinline__ inline Fit ask_region(const Task& task, const Tile& tile, int x, int y,
                                              Offset corner, int side, Doubts doubts) {
    return fit_of_square(task, tile, x, y, corner, side, doubts);
}
__device__ __noinline__ inline Fit survey_own_patch(const Task& task, const Tile& tile,
                                                    PatchBits* touched, OpenMask* masks,
                                                    int pitch) {
    return survey_patch(task, tile, thread_index(), touched,
                        [=](int x, int y, OpenMask mask) { masks[y * pitch + x] = mask; });
}

/// A thread takes a patch. Returns the fit of the whole tile.
template <int Reach>
__device__ __forceinline__ Fit fit_patches(const TileBlock<Reach>& block) {
    static_assert(max_patches == block_threads);
    const Tile& tile = block.shared.tile;
    const CellLayout& layout = block.memory.layout;
    const Fit fit = survey_own_patch(block.task, tile, block.fits().touched,
                                     block.grid.masks() + layout.origin, layout.pitch);
    block.shared.patch_fits[thread_index()] = fit;
    const int inside = uniform(__syncthreads_count(fit == Fit::inside));
    if (inside == patch_count(tile) && !block.task.has_obstacles) return Fit::inside;
    return uniform(__syncthreads_or(fit != Fit::outside)) != 0 ? Fit::straddles : Fit::outside;
}

/// `outside`, `inside`, or `straddles` if the region must be asked.
template <int Reach, typename Item>
__device__ __forceinline__ Fit known_fit(const TileBlock<Reach>& block, Item item, int side) {
    const auto [x, y] = block.memory.layout.place(item.cell());
    return block.fits().known_fit(x, y, item.offset(), side);
}

/// Appends the wanted items that are surely in the region to `list`, and sets aside those in doubt.
template <int Reach, typename Item>
__device__ __forceinline__ void push_or_set_aside(const TileBlock<Reach>& block,
                                                  const std::array<bool, 4>& is_wanted,
                                                  const std::array<Item, 4>& items, int side,
                                                  int list) {
    if (!block.is_cut_by_region) {
        block.lists.push_some(is_wanted, items, list);
        return;
    }
    const auto fits = four([&](int step) {
        return is_wanted[step] ? known_fit(block, items[step], side) : Fit::outside;
    });
    block.lists.push_some(four([&](int step) { return fits[step] == Fit::inside; }), items, list);
    const auto is_doubtful = four([&](int step) { return fits[step] == Fit::straddles; });
    if (__any_sync(whole_warp, is_doubtful[0] | is_doubtful[1] | is_doubtful[2] | is_doubtful[3])) {
        block.lists.push_some(is_doubtful, items, doubt_list, 1);
    }
}

/// The same for a lone dart, which is set aside only if its mask leaves it a chance.
template <int Reach>
__device__ __forceinline__ bool is_sure_or_set_aside(const TileBlock<Reach>& block, Dart dart) {
    const Fit fit = known_fit(block, dart, 1);
    if (fit == Fit::straddles && may_be_free(block.grid.mask(dart.cell()), dart.offset()))
        block.lists.push_alone(dart, doubt_list);
    return fit == Fit::inside;
}

/// Calls `action(item, fit)` for the items that were set aside. Whole warps make each call, and
/// lanes past the end get `Fit::outside`.
template <typename Item, int Reach, typename Action>
__device__ __forceinline__ void ask_about_doubts(const TileBlock<Reach>& block, int count, int side,
                                                 Action action) {
    block.lists.for_each(
        List<Item>{block.lists.start_of(doubt_list), count}, [&](Item item, int index) {
            const auto [x, y] = block.memory.layout.place(item.cell());
            const TileFits fits = block.fits();
            Fit fit = Fit::outside;
            if (index < count) {
                const Doubts doubts = side == sites_per_cell
                                          ? Doubts{true, false}
                                          : fits.doubts_about(x, y, item.offset(), side);
                fit = ask_region(block.task, block.shared.tile, x, y, item.offset(), side, doubts);
                if (side == sites_per_cell) fits.cell(x, y) = fit;
            }
            action(item, fit);
        });
}

/// Ends a phase that has filled `list`, and adds to it the items in doubt that meet the region.
/// Returns its size, which is more than the capacity of a list if any were lost.
template <typename Item, int Reach>
__device__ __forceinline__ int finish_list(TileBlock<Reach>& block, int list, int side) {
    const auto sizes = block.lists.finish_phase();
    if (!block.is_cut_by_region || sizes[1] == 0) return sizes[0];
    if (sizes[0] + sizes[1] > block.lists.capacity()) return sizes[0] + sizes[1];
    ask_about_doubts<Item>(block, sizes[1], side, [&](Item item, Fit fit) {
        block.lists.append_if(fit != Fit::outside, item, block.lists.start_of(list) + sizes[0]);
    });
    return sizes[0] + block.lists.finish_phase()[0];
}

/// The first empty list of a tile that the region cuts. It also finds the fit of each cell whose
/// patch has not settled it.
template <int Reach>
__device__ __forceinline__ List<Pixel> cells_in_region(TileBlock<Reach>& block,
                                                       const WholeCells& cells) {
    block.lists.for_each_four(cells, [&](const auto& some, int first) {
        const auto fits = four([&](int step) {
            const auto [x, y] = block.memory.layout.place(some[step].cell());
            return first + step * warp_lanes < cells.size ? block.shared.patch_fits[patch_of(x, y)]
                                                          : Fit::outside;
        });
        block.lists.push_some(four([&](int step) { return fits[step] == Fit::inside; }), some,
                              empty_list_of(0));
        block.lists.push_some(four([&](int step) { return fits[step] == Fit::straddles; }), some,
                              doubt_list, 1);
    });
    return {block.lists.start_of(empty_list_of(0)),
            finish_list<Pixel>(block, empty_list_of(0), sites_per_cell)};
}

}  // namespace dartfield::detail::cuda
