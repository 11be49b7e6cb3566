// The steps of a round of a field on a GPU. refine_leaves.cuh has the first.
#pragma once

#include <cub/block/block_scan.cuh>

#include "sampler/cuda/refine_leaves.cuh"
#include "sampler/cuda/runtime.cuh"
#include "sampler/field/rivals.hpp"
#include "sampler/tiles/tiling.hpp"

namespace dartfield::detail::cuda {

/// A thread takes a parent, and a scan over the block says where its children and darts go.
static __global__ void __launch_bounds__(group_threads)
    list_leaves(Index open_count, const __grid_constant__ FieldRound state) {
    using Scan = cub::BlockScan<Index, group_threads, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ Scan::TempStorage scan_storage;
    __shared__ cub::Uninitialized<LeafGroup> storage;
    LeafGroup& group = storage.Alias();
    group.load(state, open_count);
    if (static_cast<int>(threadIdx.x) < LeafGroup::size(open_count))
        list_leaf(state, LeafGroup::first() + threadIdx.x);

    Yield next = state.yields[LeafGroup::first()];
    for (Index first = group.pixels().begin; first < group.pixels().end; first += group_threads) {
        const Index index = first + threadIdx.x;
        const Verdict verdict = index < group.pixels().end ? state.verdicts[index] : 0;
        // One scan counts both, in half a word each.
        Index before = 0;
        Index total = 0;
        Scan(scan_storage)
            .ExclusiveSum(count_bits(verdict >> 4) << 16 | count_bits(verdict & 15), before, total);
        if (verdict != 0) {
            const Offset parent = state.parents.pixels[index];
            Index pixel = next.pixels + (before & 0xffff);
#pragma unroll
            for (int child = 0; child < 4; ++child) {
                if ((verdict >> child & 1) != 0)
                    state.children.pixels[pixel++] =
                        child_corner(parent, child, state.round.pixel_side());
            }
            const Leaf leaf(state, group.frames[group.owner_of(index)]);
            Index dart = next.darts + (before >> 16);
            for (Verdict left = verdict & ~Verdict{15}; left != 0; left &= left - 1, ++dart) {
                leaf.list_dart(parent, lowest_bit(left), dart);
                state.darts.half_radii[dart] =
                    leaf.half_radii_at<OneLane>(&state.darts.offsets[dart], 1);
            }
        }
        next = next + Yield{0, total & 0xffff, total >> 16};
        __syncthreads();
    }
}

static __global__ void __launch_bounds__(group_threads)
    find_rivals(const __grid_constant__ FieldRound state) {
    const Index dart = blockIdx.x * group_threads + threadIdx.x;
    if (dart < state.dart_count) list_rivals(dart, state.fates, state.rivals, RivalsOf{state});
}

static __global__ void __launch_bounds__(group_threads)
    decide_darts(const __grid_constant__ FieldRound state) {
    const Index dart = blockIdx.x * group_threads + threadIdx.x;
    if (dart < state.dart_count) fate_of(state, dart);
}

static __global__ void __launch_bounds__(group_threads)
    keep_points(Index open_count, const __grid_constant__ FieldRound state) {
    const Index number = blockIdx.x * group_threads + threadIdx.x;
    if (number >= open_count) return;
    keep_winners(state, state.children.leaves[number].leaf,
                 [&](Index dart) { return state.fates[dart]; });
}

inline void launch_step(LeafStep step, const FieldRound& state, Index open_count,
                        cudaStream_t stream) {
    const auto groups = divide_up<Index>(open_count, group_leaves);
    const auto dart_blocks = divide_up<Index>(state.dart_count, group_threads);
    if (step == LeafStep::refine) {
        refine_leaves<<<groups, group_threads, 0, stream>>>(open_count, state);
    } else if (step == LeafStep::list) {
        list_leaves<<<groups, group_threads, 0, stream>>>(open_count, state);
    } else if (dart_blocks == 0) {
        return;
    } else if (step == LeafStep::find_rivals) {
        find_rivals<<<dart_blocks, group_threads, 0, stream>>>(state);
    } else {
        decide_darts<<<dart_blocks, group_threads, 0, stream>>>(state);
        keep_points<<<divide_up<Index>(open_count, group_threads), group_threads, 0, stream>>>(
            open_count, state);
    }
    check(cudaGetLastError(), "launching a step");
}

}  // namespace dartfield::detail::cuda
