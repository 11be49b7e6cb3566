// The second stage of a round: its darts are kept or rejected, by auction.
//
// Every dart that has room bids its arrival time in its cell. One that sees no earlier bid around
// it would also be kept by the sequential process, and is kept. The others bid again in the next
// auction, if they still have room; most do not.
#pragma once

#include "sampler/cuda/throw_darts.cuh"
#include "sampler/cuda/tile_block.cuh"

namespace dartfield::detail::cuda {

struct Auction {
    /// Every dart that has a bid, and perhaps some that have since been decided.
    List<Dart> bidders;
    /// Whether two darts of one cell made the same bid.
    bool has_tie;
};

template <int Reach>
__device__ __forceinline__ Auction open_auction(TileBlock<Reach>& block, Joined<Dart> darts) {
    block.lists.for_each(darts, [&](Dart dart, int index) {
        bool has_room = block.grid.is_free(dart.cell(), dart.offset()) & (index < darts.size);
        if (block.has_walls) has_room &= block.meets_domain(dart.cell(), dart.offset(), 1);
        if (has_room && block.grid.bid(dart)) block.lists.count_event();
        block.lists.push_if(has_room, dart, bidder_list);
    });
    const auto [bidder_count, tie_count] = block.lists.finish_phase();
    return {{block.lists.start_of(bidder_list), bidder_count}, tie_count > 0};
}

template <int Reach>
__device__ __forceinline__ bool wins(const TileBlock<Reach>& block, Auction auction, Dart dart) {
    const Standing standing = block.grid.standing(dart);
    if (standing == Standing::behind) return false;
    if (standing == Standing::first && !auction.has_tie) return true;
    // Bids hold 31 bits of the order, so one pair in two billion is left to the definition itself.
#pragma unroll 1
    for (int index = 0; index < auction.bidders.size; ++index) {
        const Dart rival = block.lists.fetch(auction.bidders, index);
        if (rival < dart && block.grid.conflict(rival, dart) &&
            block.grid.is_free(rival.cell(), rival.offset())) {
            return false;
        }
    }
    return true;
}

template <int Reach>
__device__ void list_late_point(const TileBlock<Reach>& block, Round round, Dart point) {
    const auto [x, y] = block.memory.layout.place(point.cell());
    if (!block.shared.tile.delivers(x, y, point.offset())) return;
    const int place = atomicAdd(&block.memory.report->late_count, 1);
    if (place < block.memory.late_capacity) {
        block.memory.late[place] = block.shared.tile.late_point(x, y, round.index(), point.rank());
    }
}

template <int Reach>
__device__ __forceinline__ void end_bid(const TileBlock<Reach>& block, Round round, Dart dart,
                                        bool has_won) {
    block.grid.end_bid(dart, has_won);
    if (!has_won) return;
    if (round.index() <= mask_round) block.grid.stamp(dart, block.memory.stamps);
    if (round.index() >= block.task.late_round) list_late_point(block, round, dart);
}

/// Keeps the winners, and returns the darts that must try again.
template <int Reach>
__device__ __forceinline__ List<Dart> close_auction(TileBlock<Reach>& block, Round round,
                                                    Auction auction) {
    BlockLists& lists = block.lists;
    const int loser_list = empty_list_of(round.index() + 1);  // It is idle until the split.
    lists.for_each(auction.bidders, [&](Dart dart, int index) {
        const bool is_real = index < auction.bidders.size;
        const bool has_won = wins(block, auction, dart) & is_real;
        lists.push_if(has_won, dart, scratch_list, 0);
        lists.push_if(is_real & !has_won, dart, loser_list, 1);
    });
    const auto sizes = lists.finish_phase();
    const List<Dart> winners{lists.start_of(scratch_list), sizes[0]};
    const List<Dart> losers{lists.start_of(loser_list), sizes[1]};
    lists.for_each(Joined<Dart>(winners, losers), [&](Dart dart, int index) {
        if (index < auction.bidders.size) end_bid(block, round, dart, index < winners.size);
    });
    __syncthreads();
    return losers;
}

/// With a thread for each bidder, this auction and all that follow from it need no lists. Most
/// auctions are this small, and their time is all latency.
template <int Reach>
__device__ __forceinline__ void finish_in_registers(const TileBlock<Reach>& block, Round round,
                                                    Auction auction) {
    if (auction.bidders.size == 0) return;
    bool is_bidding = thread_index() < auction.bidders.size;
    const Dart dart = is_bidding ? block.lists.fetch(auction.bidders, thread_index()) : Dart{};
    for (;;) {
        const bool has_won = is_bidding && wins(block, auction, dart);
        const bool has_lost = is_bidding && !has_won;
        __syncthreads();
        if (is_bidding) end_bid(block, round, dart, has_won);
        if (uniform(__syncthreads_or(has_lost)) == 0) return;
        is_bidding = has_lost && block.grid.is_free(dart.cell(), dart.offset());
        auction.has_tie = __syncthreads_or(is_bidding && block.grid.bid(dart)) != 0;
    }
}

template <int Reach>
__device__ __forceinline__ void resolve(TileBlock<Reach>& block, Round round, Thrown thrown) {
    List<Dart> losers;
    for (int slice = 0; slice < thrown.slice_count || losers.size > 0; ++slice) {
        Joined<Dart> darts(losers,
                           slice < thrown.slice_count ? thrown.slice(block, slice) : List<Dart>{});
        // Masks are finer than round 1's pixels, and are news to any slice but the first.
        const bool can_cull = round.index() == 1 || (slice > 0 && round.index() <= mask_round);
        if (can_cull && darts.size > 2 * block_threads) {
            darts = Joined<Dart>(block.lists.filter(darts, scratch_list, [&](Dart dart) {
                return may_be_free(block.grid.mask(dart.cell()), dart.offset());
            }));
        }
        const Auction auction = open_auction(block, darts);
        if (slice + 1 >= thrown.slice_count && auction.bidders.size <= block_threads) {
            finish_in_registers(block, round, auction);
            return;
        }
        losers = close_auction(block, round, auction);
    }
}

}  // namespace dartfield::detail::cuda
