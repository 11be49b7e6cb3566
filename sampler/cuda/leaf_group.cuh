// Consecutive open leaves, which one thread block takes. Their pixels are one run of the empty
// list, so the block can deal them out a pixel to a thread whatever leaves they are in.
#pragma once

#include <array>

#include "sampler/field/leaf.hpp"

namespace dartfield::detail::cuda {

inline constexpr int group_threads = 128;
inline constexpr int group_leaves = 16;

/// In shared memory.
struct LeafGroup {
    std::array<LeafFrame, group_leaves> frames;
    /// Where each leaf's pixels start, and then where the last one's end.
    std::array<Index, group_leaves + 1> starts;

    /// The number of its first leaf among the open ones.
    __device__ static Index first() { return blockIdx.x * group_leaves; }
    __device__ static int size(Index open_count) {
        return static_cast<int>(min(open_count - first(), Index{group_leaves}));
    }

    /// The whole block calls this, and may then read it.
    __device__ void load(const FieldRound& state, Index open_count) {
        const auto own = static_cast<int>(threadIdx.x);
        if (own <= group_leaves) {
            const bool is_real = own < size(open_count);
            const OpenLeaf open = state.parents.leaves[first() + min(own, size(open_count) - 1)];
            starts[own] = is_real ? open.pixels.begin : open.pixels.end;
            if (is_real) frames[own] = LeafFrame::of(state, open.leaf);
        }
        __syncthreads();
    }

    [[nodiscard]] __device__ Range<Index> pixels() const {
        return {starts[0], starts[group_leaves]};
    }

    [[nodiscard]] __device__ int owner_of(Index pixel) const {
        int owner = 0;
#pragma unroll
        for (int step = group_leaves / 2; step > 0; step /= 2)
            owner += starts[owner + step] <= pixel ? step : 0;
        return owner;
    }
};

}  // namespace dartfield::detail::cuda
