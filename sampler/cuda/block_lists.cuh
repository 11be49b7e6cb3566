// Lists that a thread block fills in one phase and reads in the next.
//
// Compacting between phases is what keeps the lanes of a warp busy. The order within a list
// depends on timing, so nothing that reaches the output may depend on it.
#pragma once

#include <cub/warp/warp_scan.cuh>

#include <array>
#include <cstdint>

namespace dartfield::detail::cuda {

inline constexpr int block_threads = 1024;
inline constexpr int warp_lanes = 32;
inline constexpr unsigned whole_warp = 0xffffffff;

__device__ __forceinline__ int thread_index() {
    return static_cast<int>(threadIdx.x);
}
__device__ __forceinline__ int lane_index() {
    return thread_index() % warp_lanes;
}

/// Tells the compiler that a whole warp holds this value, so that it can drop its checks for
/// divergence from the loops and branches that depend on it.
__device__ __forceinline__ int uniform(int value) {
    return __shfl_sync(whole_warp, value, 0);
}

/// `{make(0), make(1), make(2), make(3)}`.
template <typename Make>
__device__ __forceinline__ auto four(Make make) {
    return std::array{make(0), make(1), make(2), make(3)};
}

/// A run of a block's records. Places are 32-bit indices, which keeps address arithmetic short.
template <typename Item>
struct List {
    int start = 0;
    int size = 0;

    __device__ Item fetch(const std::uint64_t* records, int index) const {
        return {records[start + index]};
    }
};

/// Two lists, read as one.
template <typename Item>
struct Joined {
    List<Item> front;
    int back_shift;
    int size;

    __device__ explicit Joined(List<Item> first, List<Item> second = {})
        : front(first), back_shift(second.start - first.size), size(first.size + second.size) {}

    __device__ Item fetch(const std::uint64_t* records, int index) const {
        return {records[index + (index < front.size ? front.start : back_shift)]};
    }
};

/// A block's records, and the phases in which it works through them. A phase reads any lists, and
/// appends to one or two others. Whole warps append, and the whole block makes every other call.
class BlockLists {
public:
    /// How full the two lists are. Three pairs take turns, so that one barrier both publishes this
    /// phase's and clears the next phase's, while the last phase's may still be being read.
    using Sizes = std::array<std::array<int, 2>, 3>;

    /// Records past the end of a list that `push_some` may write when it is full.
    static constexpr int spill = 4 * warp_lanes;

    /// A list holds `capacity` records. A barrier must follow before the first phase.
    __device__ BlockLists(std::uint64_t* records, int capacity, Sizes& sizes)
        : records_(records),
          capacity_(capacity),
          sizes_(sizes),
          warp_start_(uniform(thread_index())) {
        // Otherwise the compiler derives the pointer afresh for every access, to save a register.
        asm("" : "+l"(records_));
        __builtin_assume(__isGlobal(records_));
        if (thread_index() == 0) sizes_[0] = {};
    }

    [[nodiscard]] __device__ int capacity() const { return capacity_; }
    [[nodiscard]] __device__ int start_of(int list) const { return list * (capacity_ + spill); }

    template <typename Source>
    [[nodiscard]] __device__ auto fetch(const Source& source, int index) const {
        return source.fetch(records_, index);
    }

    template <typename Item>
    __device__ void write(int place, Item item) const {
        records_[place] = item.bits;
    }

    /// Calls `action(item, index)` for every item. Whole warps make each call, so lanes past the
    /// end get an index past the end, and the last item again.
    template <typename Source, typename Action>
    __device__ __forceinline__ void for_each(const Source& source, Action action) const {
        if (warp_start_ >= source.size) return;
        auto next = fetch_clamped(source, thread_index());
        for (int turn = 0; warp_start_ + turn < source.size; turn += block_threads) {
            // Lists live in L2, so each item is asked for one turn before it is needed.
            const auto item = next;
            next = fetch_clamped(source, thread_index() + turn + block_threads);
            action(item, thread_index() + turn);
        }
    }

    /// The same for actions too short to hide a load behind. `action(items, first)` gets four
    /// items, whose indices are a warp apart.
    template <typename Source, typename Action>
    __device__ __forceinline__ void for_each_four(const Source& source, Action action) const {
        for (int start = 4 * warp_start_; start < source.size; start += 4 * block_threads) {
            const int first = start + lane_index();
            action(four([&](int step) { return fetch_clamped(source, first + step * warp_lanes); }),
                   first);
        }
    }

    /// A whole phase: lists the items that pass a quick test.
    template <typename Source, typename Test>
    __device__ __forceinline__ auto filter(const Source& source, int list, Test passes) {
        for_each_four(source, [&](const auto& items, int first) {
            const auto is_wanted = four([&](int step) -> bool {
                return passes(items[step]) & (first + step * warp_lanes < source.size);
            });
            push_some(is_wanted, items, list);
        });
        return List<decltype(fetch(source, 0))>{start_of(list), finish_phase()[0]};
    }

    /// Appends to the phase's first list, or its second. The caller knows that there is room.
    template <typename Item>
    __device__ __forceinline__ void push_if(bool is_wanted, Item item, int list,
                                            int which = 0) const {
        append_if(is_wanted, item, start_of(list), which);
    }

    /// The same for a list that starts at any place.
    template <typename Item>
    __device__ __forceinline__ void append_if(bool is_wanted, Item item, int start,
                                              int which = 0) const {
        const unsigned wanted = __ballot_sync(whole_warp, is_wanted);
        const int before = __popc(wanted & ((1U << lane_index()) - 1));
        const int place = start + claim(before + is_wanted, which) + before;
        if (is_wanted) write(place, item);
    }

    /// Any thread may append to the phase's first list. What does not fit is counted and lost.
    template <typename Item>
    __device__ void push_alone(Item item, int list) const {
        write(start_of(list) + min(atomicAdd(sizes_[turn_].data(), 1), capacity_), item);
    }

    /// Appends up to four items a lane to the phase's first list, or its second. What does not fit
    /// is counted and lost, so the caller must check the size.
    template <typename Item>
    __device__ __forceinline__ void push_some(const std::array<bool, 4>& is_wanted,
                                              const std::array<Item, 4>& items, int list,
                                              int which = 0) const {
        // One scan counts four ways, in a byte each. Every lane's first item then goes before any
        // second one, so that each store fills whole sectors.
        unsigned mine = 0;
#pragma unroll
        for (int step = 0; step < 4; ++step) mine |= is_wanted[step] ? 1U << 8 * step : 0;
        using Scan = cub::WarpScan<unsigned>;
        Scan::TempStorage unused;  // A whole warp scans by shuffles alone.
        unsigned through_mine = 0;
        unsigned totals = 0;
        Scan(unused).InclusiveSum(mine, through_mine, totals);
        const unsigned running_totals = totals * 0x01010101;
        const unsigned before = through_mine - mine + (running_totals << 8);
        const int start =
            start_of(list) + min(claim(static_cast<int>(running_totals >> 24), which), capacity_);
#pragma unroll
        for (int step = 0; step < 4; ++step) {
            if (is_wanted[step])
                write(start + static_cast<int>(before >> 8 * step & 0xff), items[step]);
        }
    }

    /// Counts an event where the size of the phase's second list would be. Any thread may.
    __device__ void count_event() const { atomicAdd(&sizes_[turn_][1], 1); }

    /// Waits for the whole block, and returns the sizes of the phase's lists.
    __device__ std::array<int, 2> finish_phase() {
        const int finished = turn_;
        turn_ = turn_ == 2 ? 0 : turn_ + 1;
        if (thread_index() == 0) sizes_[turn_] = {};
        __syncthreads();
        return {uniform(sizes_[finished][0]), uniform(sizes_[finished][1])};
    }

private:
    template <typename Source>
    [[nodiscard]] __device__ auto fetch_clamped(const Source& source, int index) const {
        return fetch(source, min(index, source.size - 1));
    }

    /// One atomic for the warp. Only the last lane's `total` is read.
    [[nodiscard]] __device__ __forceinline__ int claim(int total, int which) const {
        constexpr int last_lane = warp_lanes - 1;
        int start = 0;
        if (lane_index() == last_lane) start = atomicAdd(&sizes_[turn_][which], total);
        return __shfl_sync(whole_warp, start, last_lane);
    }

    std::uint64_t* records_;
    int capacity_;
    Sizes& sizes_;
    int warp_start_;
    int turn_ = 0;
};

}  // namespace dartfield::detail::cuda
