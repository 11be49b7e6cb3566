// The first stage of a round: every pixel of the empty list throws its darts.
//
// The first rounds are thrown into slices of time, which are resolved one after another. Then few
// darts compete at once, and the stamps of each slice cull most darts of the next.
#pragma once

#include "sampler/cuda/region.cuh"
#include "sampler/cuda/tile_block.cuh"

namespace dartfield::detail::cuda {

template <int Reach>
__device__ __forceinline__ int slice_start(const TileBlock<Reach>& block, int slice) {
    return block.lists.start_of(dart_list) + slice * (block.lists.capacity() / 2);
}

/// A round's darts.
struct Thrown {
    int slice_count;
    /// More than the capacity of a list if any were lost.
    int dart_count;

    template <int Reach>
    [[nodiscard]] __device__ List<Dart> slice(const TileBlock<Reach>& block, int index) const {
        const int start = slice_start(block, index);
        if (slice_count == 1) return {start, dart_count};
        return {start, uniform(block.shared.slice_ends[index]) - start};
    }
};

template <int Reach>
__device__ __forceinline__ std::uint64_t key_of(const TileBlock<Reach>& block, Round round,
                                                Pixel pixel) {
    const auto [x, y] = block.memory.layout.place(pixel.cell());
    return round.pixel_key(block.shared.columns[x].key + block.shared.rows[y].key, pixel.offset());
}

__device__ __forceinline__ Dart dart_of(Round round, Pixel pixel, std::uint64_t key, int number) {
    return Dart::make(pixel.cell(), round.nth_throw(number).dart(key, pixel.offset()));
}

template <int Reach, typename Pixels>
__device__ __forceinline__ Thrown throw_whole(TileBlock<Reach>& block, Round round,
                                              const Pixels& empty_list) {
    block.lists.for_each(empty_list, [&](Pixel pixel, int index) {
        const std::uint64_t key = key_of(block, round, pixel);
        // Only one warp in ten has a pixel with more than four darts.
#pragma unroll
        for (int first = 0; first < max_darts; first += 4) {
            const auto is_thrown = four([&](int step) -> bool {
                return round.nth_throw(first + step).is_made(key) & (index < empty_list.size);
            });
            if (first > 0 && !__any_sync(whole_warp, is_thrown[0])) break;
            const auto darts =
                four([&](int step) { return dart_of(round, pixel, key, first + step); });
            push_or_set_aside(block, is_thrown, darts, 1, dart_list);
        }
    });
    return {1, finish_list<Dart>(block, dart_list, 1)};
}

template <int Reach, typename Pixels>
__device__ __forceinline__ Thrown throw_sliced(TileBlock<Reach>& block, Round round,
                                               const Pixels& empty_list, int slice_count) {
    int* const ends = block.shared.slice_ends.data();
    if (thread_index() < slice_count) ends[thread_index()] = slice_start(block, thread_index());
    __syncthreads();

    const int last_place = slice_start(block, max_slices) - 1;
    const auto deal = [&](Dart dart) {
        block.lists.write(min(atomicAdd(&ends[dart.slice(slice_count)], 1), last_place), dart);
    };
    block.lists.for_each(empty_list, [&](Pixel pixel, int index) {
        const std::uint64_t key = key_of(block, round, pixel);
#pragma unroll
        for (int number = 0; number < max_darts; ++number) {
            if (!round.nth_throw(number).is_made(key) || index >= empty_list.size) break;
            const Dart dart = dart_of(round, pixel, key, number);
            if (!block.is_cut_by_region || is_sure_or_set_aside(block, dart)) deal(dart);
        }
    });
    if (block.is_cut_by_region) {
        const int doubt_count = block.lists.finish_phase()[0];
        if (doubt_count > block.lists.capacity()) return {1, doubt_count};
        ask_about_doubts<Dart>(block, doubt_count, 1, [&](Dart dart, Fit fit) {
            if (fit != Fit::outside) deal(dart);
        });
    }
    __syncthreads();

    int dart_count = 0;
#pragma unroll 1
    for (int slice = 0; slice < slice_count; ++slice) {
        const int size = ends[slice] - slice_start(block, slice);
        dart_count += size > block.lists.capacity() / 2 ? block.lists.capacity() + 1 : size;
    }
    return {slice_count, uniform(dart_count)};
}

template <int Reach, typename Pixels>
__device__ __forceinline__ Thrown throw_darts(TileBlock<Reach>& block, Round round,
                                              const Pixels& empty_list) {
    constexpr int least_slice_pixels = 2 * block_threads;
    int slice_count = empty_list.size / least_slice_pixels;
    if (round.index() > 0) slice_count = round.index() == 1 ? min(slice_count, 4) : 1;
    slice_count = min(slice_count, max_slices);
    // The first of two slices would be too short to help, and the second too long to fit.
    return slice_count > 2 ? throw_sliced(block, round, empty_list, slice_count)
                           : throw_whole(block, round, empty_list);
}

}  // namespace dartfield::detail::cuda
