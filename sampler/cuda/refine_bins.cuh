// The first step of a round in space. A block takes a group of bins, and gathers the points around
// each into shared memory. Parents, children and darts are then dealt out one to a thread, whatever
// bins they are in, so that each stage has full warps.
#pragma once

#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include <cuda/std/functional>

#include <array>
#include <cstdint>

#include "sampler/space/engine/round.hpp"

namespace dartfield::detail::space {

inline constexpr int refine_threads = 128;

/// The points around one bin that can reach its pixels.
template <bool IsTwoSided>
struct SharedPoints {
    static constexpr int room = 48;

    std::array<Ball, room> balls;
    std::array<Normal, IsTwoSided ? room : 1> normals;
    /// If it exceeds the room, the points are read where they lie.
    int size;

    __device__ __forceinline__ void add(const SpaceRound& state, Link link, const Window& window) {
        const Span span = state.points.spans[link.bin];
        for (Index index = span.begin; index < span.end(); ++index) {
            const Ball ball = shifted(state.points.balls[index], link.shift);
            if (window.reached_by<OneLane>(ball) == 0) continue;
            const int place = atomicAdd(&size, 1);
            if (place >= room) return;
            balls[place] = ball;
            if constexpr (IsTwoSided)
                normals[place] = state.sides.normal(state.points.sites[index]);
        }
    }
};

/// For `open_children` and `has_room`.
template <bool IsTwoSided>
struct GatheredPoints {
    using Lanes = OneLane;

    const SharedPoints<IsTwoSided>& points;
    Sides sides;

    template <typename Action>
    __device__ __forceinline__ void each(Pixel pixel, Action action) const {
        const Normal own = IsTwoSided ? sides.normal(pixel) : Normal{};
        const int size = points.size;
#pragma unroll 2
        for (int index = 0; index < size; ++index) {
            if constexpr (IsTwoSided) {
                const auto [x, y, z] = points.normals[index];
                if (Sides::agreement(own, x, y, z) < 0) continue;
            }
            action(Ball(points.balls[index]));
        }
    }
};

// Out of line, since few bins need them.
template <typename Source>
__device__ __noinline__ unsigned open_in_crowd(const SpaceRound& state, const Source& source,
                                               const typename Source::Frame& frame, Index bin,
                                               Pixel parent) {
    return open_children(source, frame, parent, state.parent_side(), AllPoints{state, bin});
}
__device__ __noinline__ inline bool has_room_in_crowd(const SpaceRound& state, Index bin, Ball dart,
                                                      Pixel site) {
    return has_room(dart, site, AllPoints{state, bin});
}

/// In shared memory. The whole block calls each public function.
template <typename Source, bool IsTwoSided>
class BinGroup {
public:
    __device__ __forceinline__ void load(const SpaceRound& state, const Source& source) {
        if (is_in_first_warp()) {
            const Index number = blockIdx.x * group_bins + threadIdx.x;
            const bool is_real = threadIdx.x < group_bins && number < state.parent_bins;
            const OpenBin open = is_real ? state.parents.bins[number] : OpenBin{};
            Index total = 0;
            const Index start = sum_before(open.pixel_count, total);
            if (threadIdx.x <= group_bins) parent_starts_[threadIdx.x] = start;
            if (threadIdx.x < group_bins) {
                Member& member = members_[threadIdx.x];
                member.parents = open;
                member.child_count = member.dart_count = 0;
                points_[threadIdx.x].size = 0;
                if (is_real) member.frame = source.frame(state.bins, open.bin);
            }
        }
        if (threadIdx.x == 0) queued_ = 0;
        __syncthreads();
    }

    /// Eight threads take a bin, and share its pixels and then its links.
    __device__ __forceinline__ void gather_points(const SpaceRound& state, const Source& source) {
        constexpr int team = refine_threads / group_bins;
        const Member& member = members_[threadIdx.x / team];
        const OpenBin open = member.parents;
        const auto first = static_cast<Index>(open.first_pixel + threadIdx.x % team);
        Window window =
            source.window(member.frame, state.parents.pixels,
                          {first, open.first_pixel + open.pixel_count, team}, state.parent_side());
        using Reduce = cub::WarpReduce<Window, team>;
        Reduce::TempStorage unused;  // Part of a warp reduces by shuffles alone.
        window = cub::ShuffleIndex<team>(Reduce(unused).Reduce(window, ::cuda::std::plus<>()), 0,
                                         0xffffffff);

        SharedPoints<IsTwoSided>& points = points_[threadIdx.x / team];
        const Neighbours neighbours(state.bins, open.bin);
        const Index link_count = open.pixel_count > 0 ? neighbours.count() : 0;
        for (Index number = threadIdx.x % team; number < link_count; number += team)
            points.add(state, neighbours[number], window);
        __syncthreads();
    }

    __device__ __forceinline__ void split_parents(const SpaceRound& state, const Source& source) {
        each_parent([&](Member& member, int owner, Index parent) {
            const Pixel pixel = state.parents.pixels[parent];
            unsigned mask = 1;
            if (state.round.index() > 0) {
                mask = is_crowded(owner)
                           ? open_in_crowd(state, source, member.frame, member.parents.bin, pixel)
                           : open_children(source, member.frame, pixel, state.parent_side(),
                                           near(state, owner));
            }
            state.masks[parent] = static_cast<std::uint8_t>(mask);
            if (mask != 0) atomicAdd(&member.child_count, __popc(mask));
        });
        __syncthreads();
    }

    /// Returns false if there are none, or no room for them.
    __device__ __forceinline__ bool list_children(const SpaceRound& state) {
        if (is_in_first_warp()) {
            const Index count = threadIdx.x < group_bins ? members_[threadIdx.x].child_count : 0;
            Span share;
            const Index start = reserve(count, state.used->pixels, state.room.pixels, share);
            if (threadIdx.x == 0) children_ = share;
            Span open_bins;
            const Index number =
                reserve(Index{count > 0}, state.used->bins, state.room.bins, open_bins);
            if (count > 0) {
                state.children.bins[number] = {members_[threadIdx.x].parents.bin, start, count};
                members_[threadIdx.x].next = start;
            }
        }
        __syncthreads();
        if (children_.count == 0) return false;
        each_parent([&](Member& member, int owner, Index parent) {
            const unsigned mask = state.masks[parent];
            if (mask == 0) return;
            const Pixel pixel = state.parents.pixels[parent];
            Index place = atomicAdd(&member.next, __popc(mask));
            for (unsigned left = mask; left != 0; left &= left - 1, ++place) {
                state.children.pixels[place] =
                    child_of(pixel, __ffs(static_cast<int>(left)) - 1, state.round.pixel_side());
                state.notes[place] = static_cast<Note>(owner << max_darts);
            }
        });
        __syncthreads();
        return true;
    }

    /// A child throws any number of darts, so they wait in a queue.
    __device__ __forceinline__ void throw_darts(const SpaceRound& state, const Source& source) {
        const Span children = children_;
        for (Index first = children.begin; first < children.end(); first += refine_threads) {
            const Index child = first + threadIdx.x;
            if (child < children.end()) queue_darts(state, source, child);
            __syncthreads();
            const int count = queued_;
            for (auto turn = static_cast<int>(threadIdx.x); turn < count; turn += refine_threads)
                test_dart(state, source, queue_[turn]);
            __syncthreads();
            if (child < children.end() && (throwers_[threadIdx.x].note & note_darts) != 0)
                state.notes[child] = static_cast<Note>(throwers_[threadIdx.x].note);
            if (threadIdx.x == 0) queued_ = 0;
            __syncthreads();
        }
    }

    __device__ __forceinline__ void list_darts(const SpaceRound& state, const Source& source) {
        if (is_in_first_warp()) {
            const Index count = threadIdx.x < group_bins ? members_[threadIdx.x].dart_count : 0;
            Span share;
            const Index start = reserve(count, state.used->darts, state.room.darts, share);
            if (threadIdx.x == 0) has_darts_ = share.count > 0;
            if (count > 0 && share.count > 0) {
                state.darts.spans[members_[threadIdx.x].parents.bin] = {start, count};
                members_[threadIdx.x].next = start;
            }
        }
        __syncthreads();
        if (!has_darts_) return;
        for (Index child = children_.begin + threadIdx.x; child < children_.end();
             child += refine_threads) {
            const unsigned note = state.notes[child];
            Member& member = members_[note >> max_darts];
            for (unsigned left = note & note_darts; left != 0; left &= left - 1) {
                list_dart(state, source, member.frame, member.parents.bin,
                          state.children.pixels[child], lowest_bit(left),
                          atomicAdd(&member.next, 1));
            }
        }
    }

private:
    struct Member {
        Source::Frame frame;
        OpenBin parents;
        Index child_count;
        Index dart_count;
        /// Where its next child or dart goes.
        Index next;
    };

    struct Thrower {
        std::uint64_t key;
        Pixel pixel;
        int owner;
        unsigned note;
    };

    struct Queued {
        std::uint8_t thrower;
        std::uint8_t number;
    };

    __device__ static bool is_in_first_warp() { return threadIdx.x < 32; }

    /// Over the first warp.
    __device__ static Index sum_before(Index count, Index& total) {
        using Scan = cub::WarpScan<Index>;
        Scan::TempStorage unused;  // A whole warp scans by shuffles alone.
        Index before = 0;
        Scan(unused).ExclusiveSum(count, before, total);
        return before;
    }

    /// The first warp takes a share of a list, which is empty if there is no room. Returns where
    /// this thread's part of it starts.
    __device__ static Index reserve(Index count, std::uint64_t& used, std::uint64_t room,
                                    Span& share) {
        Index total = 0;
        const Index before = sum_before(count, total);
        std::uint64_t first = 0;
        if (threadIdx.x == 0 && total > 0) first = add_shared<std::uint64_t>(used, total);
        first = __shfl_sync(0xffffffff, first, 0);
        share = {static_cast<Index>(first), first + total <= room ? total : 0};
        return share.begin + before;
    }

    [[nodiscard]] __device__ bool is_crowded(int owner) const {
        return points_[owner].size > SharedPoints<IsTwoSided>::room;
    }
    [[nodiscard]] __device__ GatheredPoints<IsTwoSided> near(const SpaceRound& state,
                                                             int owner) const {
        return {points_[owner], state.sides};
    }

    /// Calls `action(member, owner, parent)`, where `parent` is a place in the empty list.
    template <typename Action>
    __device__ __forceinline__ void each_parent(Action action) {
        for (Index turn = threadIdx.x; turn < parent_starts_[group_bins]; turn += refine_threads) {
            int owner = 0;
#pragma unroll
            for (int step = group_bins / 2; step > 0; step /= 2)
                owner += parent_starts_[owner + step] <= turn ? step : 0;
            Member& member = members_[owner];
            action(member, owner, member.parents.first_pixel + (turn - parent_starts_[owner]));
        }
    }

    __device__ __forceinline__ void queue_darts(const SpaceRound& state, const Source& source,
                                                Index child) {
        const unsigned note = state.notes[child];
        const Pixel pixel = state.children.pixels[child];
        const auto owner = static_cast<int>(note >> max_darts);
        const std::uint64_t key =
            Source::pixel_key(source.root_key(members_[owner].frame, pixel), state.round, pixel);
        throwers_[threadIdx.x] = {key, pixel, owner, note};
        int count = 0;
        while (count < max_darts && state.throws[count].is_made(key)) ++count;
        const int place = atomicAdd(&queued_, count);
        for (int number = 0; number < count; ++number)
            queue_[place + number] = {static_cast<std::uint8_t>(threadIdx.x),
                                      static_cast<std::uint8_t>(number)};
    }

    __device__ __forceinline__ void test_dart(const SpaceRound& state, const Source& source,
                                              Queued queued) {
        Thrower& thrower = throwers_[queued.thrower];
        const int owner = thrower.owner;
        Member& member = members_[owner];
        const Throw& nth = state.throws[queued.number];
        const Pixel site = Source::site(nth, thrower.key, thrower.pixel);
        if (!takes_part(state, source, member.frame, nth, thrower.key, thrower.pixel)) return;
        const Ball dart = source.ball(member.frame, site);
        if (!(is_crowded(owner) ? has_room_in_crowd(state, member.parents.bin, dart, site)
                                : has_room(dart, site, near(state, owner))))
            return;
        atomicOr(&thrower.note, 1U << queued.number);
        atomicAdd(&member.dart_count, 1);
    }

    std::array<SharedPoints<IsTwoSided>, group_bins> points_;
    std::array<Member, group_bins> members_;
    /// Where each bin's parents start among the group's, and then where the last one's end.
    std::array<Index, group_bins + 1> parent_starts_;
    Span children_;
    bool has_darts_;

    std::array<Thrower, refine_threads> throwers_;
    std::array<Queued, max_darts * refine_threads> queue_;
    int queued_;
};

template <typename Source, bool IsTwoSided>
__global__ void __launch_bounds__(refine_threads, 8)
    refine_group(const __grid_constant__ SpaceRound state, const __grid_constant__ Source source) {
    __shared__ cub::Uninitialized<BinGroup<Source, IsTwoSided>> storage;
    BinGroup<Source, IsTwoSided>& group = storage.Alias();
    group.load(state, source);
    if (state.has_points) group.gather_points(state, source);
    group.split_parents(state, source);
    if (!group.list_children(state)) return;
    group.throw_darts(state, source);
    group.list_darts(state, source);
}

}  // namespace dartfield::detail::space
