// The first step of a round of a field. A block gathers the disks around its leaves into shared
// memory, splits their pixels, and throws and tests the darts of the children that are not covered.
// Children and darts wait in queues, so that each stage has full warps.
#pragma once

#include <cub/warp/warp_reduce.cuh>
#include <cuda/std/functional>

#include <array>
#include <cstdint>

#include "sampler/cuda/leaf_group.cuh"

namespace dartfield::detail::cuda {

/// The `disks` of `Leaf`.
struct SharedDisks {
    static constexpr int room = 56;

    std::array<FramedDisk, room> disks;
    int size;

    /// Any thread may. Returns true once they do not fit.
    __device__ bool append(const FramedDisk& disk) {
        const int place = atomicAdd(&size, 1);
        if (place < room) disks[place] = disk;
        return place >= room;
    }

    [[nodiscard]] __device__ bool is_whole() const { return size <= room; }

    template <typename Action>
    __device__ void each(Action action) const {
        const int count = size;
#pragma unroll 2
        for (int index = 0; index < count; ++index) action(FramedDisk(disks[index]));
    }
};

/// A child or a dart, by the thread that has its parent and by its bit in that one's verdict.
struct Queued {
    std::uint8_t thread;
    std::uint8_t bit;
};

struct RefineMemory {
    LeafGroup group;
    std::array<SharedDisks, group_leaves> disks;
    std::array<Index, group_leaves> pixel_counts;
    std::array<Index, group_leaves> dart_counts;

    // For the parents that the threads have now.
    std::array<Offset, group_threads> parents;
    std::array<std::uint8_t, group_threads> owners;
    std::array<std::array<unsigned, 2>, group_threads> verdicts;
    std::array<Queued, 4 * group_threads> children;
    /// Enough for a child to every thread, and as many darts as were waiting before.
    std::array<Queued, (max_darts + 1) * group_threads> darts;
    int child_count;
    int dart_count;
};

/// Out of line, since it is long and few leaves need it.
__device__ __noinline__ inline bool meets_shape(const FieldRound& state, const LeafFrame& frame,
                                                Offset corner, int side) {
    return Leaf(state, frame).meets_shape(corner, side);
}

/// Eight threads take a leaf, and share its pixels and then its links.
__device__ __forceinline__ void gather_disks(const FieldRound& state, RefineMemory& shared,
                                             int leaf_count) {
    constexpr int team = group_threads / group_leaves;
    const int owner = static_cast<int>(threadIdx.x) / team;
    const Index member = threadIdx.x % team;
    SiteBounds bounds =
        SiteBounds::of(state.parents.pixels,
                       {shared.group.starts[owner] + member, shared.group.starts[owner + 1]}, team);
    using Reduce = cub::WarpReduce<SiteBounds, team>;
    Reduce::TempStorage unused;  // Part of a warp reduces by shuffles alone.
    bounds = cub::ShuffleIndex<team>(Reduce(unused).Reduce(bounds, ::cuda::std::plus<>()), 0,
                                     0xffffffff);
    if (owner >= leaf_count) return;

    const LeafFrame& frame = shared.group.frames[owner];
    const Window window = Leaf(state, frame).window_of(bounds);
    SharedDisks& disks = shared.disks[owner];
    if (member == team - 1) {
        scan_obstacles(state.region.obstacles, state.tree.grid, frame.node, window,
                       [&](const FramedDisk& disk) { return disks.append(disk); });
    }
    if (state.round.index() == first_field_round) return;
    const std::uint64_t end = state.tree.link_starts[frame.index + 1];
    for (std::uint64_t link = state.tree.link_starts[frame.index] + member; link < end;
         link += team) {
        const Neighbour<PointsOf> neighbour(state.tree, frame.node, state.tree.links[link], window);
        const auto append = [&](const SomeSites<OneLane>& one) {
            return disks.append({one.x, one.y, one.half_radius});
        };
        if (neighbour.is_near && neighbour.scan<OneLane>(state.points, window, append)) return;
    }
}

__device__ __forceinline__ void split_parent(const FieldRound& state, RefineMemory& shared,
                                             Index index) {
    const int owner = shared.group.owner_of(index);
    const LeafFrame& frame = shared.group.frames[owner];
    const Leaf leaf(state, frame);
    const Offset parent = state.parents.pixels[index];
    const int side = state.round.pixel_side();
    const std::array<int, 4> closed =
        leaf.closed_children<OneLane>(&parent, 1, shared.disks[owner]);
    unsigned open = 0;
#pragma unroll
    for (int child = 0; child < 4; ++child) open |= unsigned{closed[child] >= 0} << child;
    for (unsigned left = leaf.is_inside() ? 0 : open; left != 0; left &= left - 1) {
        if (!meets_shape(state, frame, child_corner(parent, lowest_bit(left), side), side))
            open ^= 1U << lowest_bit(left);
    }

    shared.parents[threadIdx.x] = parent;
    shared.owners[threadIdx.x] = static_cast<std::uint8_t>(owner);
    shared.verdicts[threadIdx.x] = {open, 0};
    if (open == 0) return;
    atomicAdd(&shared.pixel_counts[owner], __popc(open));
    int place = atomicAdd(&shared.child_count, __popc(open));
#pragma unroll
    for (int child = 0; child < 4; ++child) {
        if ((open >> child & 1) != 0)
            shared.children[place++] = {static_cast<std::uint8_t>(threadIdx.x),
                                        static_cast<std::uint8_t>(child)};
    }
}

__device__ __forceinline__ void throw_child(const FieldRound& state, RefineMemory& shared,
                                            Queued child) {
    const LeafFrame& frame = shared.group.frames[shared.owners[child.thread]];
    const Leaf leaf(state, frame);
    const std::uint64_t key = leaf.pixel_key(
        child_corner(shared.parents[child.thread], child.bit, state.round.pixel_side()));
#pragma unroll
    for (int number = 0; number < max_darts; ++number) {
        const Throw nth = state.round.nth_throw(number);
        if (!nth.is_made(key)) break;
        if (leaf.lost_lots<OneLane>(nth.lot(key), frame.node.sizes.least) < 0) continue;
        shared.darts[atomicAdd(&shared.dart_count, 1)] = {
            child.thread, static_cast<std::uint8_t>(child.bit + 4 * (number + 1))};
    }
}

__device__ __forceinline__ void test_dart(const FieldRound& state, RefineMemory& shared,
                                          Queued dart) {
    const int owner = shared.owners[dart.thread];
    const LeafFrame& frame = shared.group.frames[owner];
    const Leaf leaf(state, frame);
    const auto [rank, lot] = leaf.dart(shared.parents[dart.thread], dart.bit);
    const Offset site = offset_of(rank);
    if (leaf.free_darts<OneLane>(&site, 1, lot, shared.disks[owner]) == 0) return;
    if (!leaf.is_inside() && !meets_shape(state, frame, site, 1)) return;
    atomicOr(&shared.verdicts[dart.thread][dart.bit / 32], 1U << dart.bit % 32);
    atomicAdd(&shared.dart_counts[owner], 1);
}

/// The whole block calls this, with the children's queue complete. It leaves both queues empty.
__device__ __forceinline__ void throw_and_test(const FieldRound& state, RefineMemory& shared) {
    const auto own = static_cast<int>(threadIdx.x);
    const int child_count = shared.child_count;
    for (int first = 0; first < child_count; first += group_threads) {
        if (first + own < child_count) throw_child(state, shared, shared.children[first + own]);
        __syncthreads();
        // Until the last turn, the darts that would not fill the block wait for more.
        const int dart_count = shared.dart_count;
        const int waiting = first + group_threads < child_count ? dart_count % group_threads : 0;
        for (int index = waiting + own; index < dart_count; index += group_threads)
            test_dart(state, shared, shared.darts[index]);
        __syncthreads();
        if (own == 0) {
            shared.dart_count = waiting;
            shared.child_count = 0;
        }
        __syncthreads();
    }
}

static __global__ void __launch_bounds__(group_threads, 8)
    refine_leaves(Index open_count, const __grid_constant__ FieldRound state) {
    __shared__ cub::Uninitialized<RefineMemory> storage;
    RefineMemory& shared = storage.Alias();
    const auto own = static_cast<int>(threadIdx.x);
    if (own < group_leaves)
        shared.disks[own].size = shared.pixel_counts[own] = shared.dart_counts[own] = 0;
    if (own == 0) shared.child_count = shared.dart_count = 0;
    shared.group.load(state, open_count);
    gather_disks(state, shared, LeafGroup::size(open_count));

    const Range<Index> pixels = shared.group.pixels();
    for (Index first = pixels.begin; first < pixels.end; first += group_threads) {
        __syncthreads();
        const bool has_parent = first + own < pixels.end;
        if (has_parent) split_parent(state, shared, first + own);
        __syncthreads();
        throw_and_test(state, shared);
        if (has_parent)
            state.verdicts[first + own] =
                Verdict{shared.verdicts[own][1]} << 32 | shared.verdicts[own][0];
    }
    if (own < LeafGroup::size(open_count)) {
        state.yields[LeafGroup::first() + own] = {
            shared.pixel_counts[own] > 0, shared.pixel_counts[own], shared.dart_counts[own]};
    }
}

}  // namespace dartfield::detail::cuda
