// Makes the bins that some items need, and links them.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>

#include "sampler/parallel/algorithms.hpp"
#include "sampler/space/engine/bins.hpp"

namespace dartfield::detail::space {

/// The memory behind a `Bins`.
struct BinStorage {
    Bins view;
    Array<BinId> ids{};
    Array<std::uint64_t> link_starts{};
    Array<Link> links{};
    Array<Index> heads{};
    Array<Strip> strips{};
};

inline BinStorage dense_bins(const Grid& grid) {
    return {.view = {.grid = grid, .count = static_cast<Index>(grid.cell_count())}};
}

/// Items that have been sorted by their bins.
struct Sorted {
    /// The items' indices. Those of one bin keep their order.
    Array<Index> order;
    /// For each bin that has items, where they start in `order`.
    Array<Index> starts;
};

/// A view of a `Sorted`.
struct BinRuns {
    const BinId* ids;
    const Index* order;
    const Index* starts;
    Index count;
    Index items;

    BinRuns(const Array<BinId>& its_ids, const Sorted& sorted)
        : ids(its_ids.data()),
          order(sorted.order.data()),
          starts(sorted.starts.data()),
          count(static_cast<Index>(sorted.starts.size())),
          items(static_cast<Index>(sorted.order.size())) {}

    [[nodiscard]] DARTFIELD_RULE BinId id(Index run) const { return ids[order[starts[run]]]; }
    [[nodiscard]] DARTFIELD_RULE Span span(Index run) const {
        return {starts[run], (run + 1 < count ? starts[run + 1] : items) - starts[run]};
    }
};

/// `top_level` is a bound on the items' levels.
template <typename Executor>
Sorted sort_by_bin(Executor& executor, const Grid& grid, const Array<BinId>& items, int top_level) {
    const BinId* const ids = items.data();
    std::array<int, 4> widths{0, 0, 0, static_cast<int>(std::bit_width(Index{1} * top_level))};
    for (int axis = 0; axis < 3; ++axis)
        widths[axis] = static_cast<int>(std::bit_width(grid.axes[axis].cells - 1U));

    Sorted sorted{{executor, items.size()}, {}};
    Array<std::uint64_t> keys(executor, items.size());
    // One key holds all four fields, unless the grid is vast.
    for (int first = 0, last = 0; first < 4; first = last) {
        int bits = 0;
        while (last < 4 && bits + widths[last] <= 64) bits += widths[last++];
        executor.for_each(
            items.size(),
            [=, keys = keys.data(), order = sorted.order.data()] DARTFIELD_KERNEL(Index index) {
                if (first == 0) order[index] = index;
                const BinId id = ids[order[index]];
                const std::array fields{id.at[0], id.at[1], id.at[2], id.level};
                std::uint64_t key = 0;
                DARTFIELD_UNROLL
                for (int field = 3; field >= 0; --field) {
                    if (field >= first && field < last) key = key << widths[field] | fields[field];
                }
                keys[index] = key;
            },
            4);
        if (bits > 0) executor.sort(keys, sorted.order, bits);
    }
    const bool is_one_key = widths[0] + widths[1] + widths[2] + widths[3] <= 64;
    sorted.starts =
        select(executor, items.size(),
               [=, keys = keys.data(), order = sorted.order.data()] DARTFIELD_KERNEL(Index index) {
                   return index == 0 || keys[index] != keys[index - 1] ||
                          (!is_one_key && !(ids[order[index]] == ids[order[index - 1]]));
               });
    return sorted;
}

/// Along one axis, the bins of some level that are near another, with their periodic images.
class BinsAlong {
public:
    /// Balls reach half the side of their own bin beyond it.
    DARTFIELD_RULE BinsAlong(const Grid& grid, const BinId& own, int axis, int level)
        : cells_(grid.axes[axis].cells), level_(level) {
        const Range<int> own_cells = grid.cells_of(own, axis);
        const int reach = ((1 << own.level) + (1 << level) + 1) / 2;
        Range<int> near = own_cells.widened(reach);
        if (!grid.is_periodic) near = near.within({0, cells_});
        for (cell_ = near.begin; cell_ < 0; cell_ += cells_) image_ -= cells_;
        end_ = near.end;
        origin_ = own_cells.begin;
    }

    [[nodiscard]] DARTFIELD_RULE bool has_more() const { return image_ + cell_ < end_; }
    [[nodiscard]] DARTFIELD_RULE int at() const { return cell_ >> level_; }
    /// In cells, from the own bin's corner to that of a bin in this image.
    [[nodiscard]] DARTFIELD_RULE int offset(int at) const {
        return image_ + (at << level_) - origin_;
    }

    /// How many are left in this strip and image.
    [[nodiscard]] DARTFIELD_RULE int left_in_strip() const {
        const int last = (std::min(end_ - image_, cells_) - 1) >> level_;
        return std::min(last, at() | (Strip::length - 1)) + 1 - at();
    }

    DARTFIELD_RULE void advance(int bins = 1) {
        cell_ = (at() + bins) << level_;
        if (cell_ < cells_) return;
        cell_ = 0;
        image_ += cells_;
    }

private:
    int cells_;
    int level_;
    int cell_ = 0;
    int image_ = 0;
    int end_ = 0;
    int origin_ = 0;
};

/// The neighbours of a bin that lie in one strip.
struct NearStrip {
    const Strip& strip;
    /// A bit for each of them.
    std::uint32_t places;
    /// In cells, from the bin's corner to that of the strip's first place.
    std::array<int, 3> offset;
    int level;

    [[nodiscard]] DARTFIELD_RULE Link link(const Grid& grid, int place) const {
        const auto shift = [&](int axis, int more) {
            return static_cast<float>((offset[axis] + more) * grid.axes[axis].side);
        };
        return {{shift(0, place << level), shift(1, 0), shift(2, 0)}, strip.bin_at(place)};
    }
};

/// Calls `action(near_strip)` for a bin's neighbours at its own level and above. `levels` has a bit
/// for each that is in use.
template <typename Action>
DARTFIELD_RULE void seek_links(const Bins& bins, const BinId& own, std::uint32_t levels,
                               Action action) {
    const Grid& grid = bins.grid;
    for (std::uint32_t left = levels >> own.level << own.level; left != 0; left &= left - 1) {
        const int level = lowest_bit(left);
        const BinsAlong first_y(grid, own, 1, level);
        const BinsAlong first_z(grid, own, 2, level);
        for (BinsAlong x(grid, own, 0, level); x.has_more(); x.advance(x.left_in_strip())) {
            const int place = x.at() % Strip::length;
            const std::uint32_t near = ((2U << (x.left_in_strip() - 1)) - 1) << place;
            for (BinsAlong z = first_z; z.has_more(); z.advance()) {
                for (BinsAlong y = first_y; y.has_more(); y.advance()) {
                    const Strip& strip = bins.strip_of({{x.at(), y.at(), z.at()}, level});
                    action(NearStrip{strip,
                                     strip.bins & near,
                                     {x.offset(x.at() - place), y.offset(y.at()), z.offset(z.at())},
                                     level});
                }
            }
        }
    }
}

struct Levels {
    std::uint32_t bits = 0;
    DARTFIELD_RULE friend Levels operator+(Levels a, Levels b) { return {a.bits | b.bits}; }
};

/// A bin finds its equals and the coarser ones, which are few, and adds itself to the latter's
/// lists.
template <typename Executor>
void link_bins(Executor& executor, BinStorage& storage) {
    const Bins bins = storage.view;
    const std::uint32_t levels =
        executor
            .template sum<Levels>(bins.count,
                                  [ids = bins.ids] DARTFIELD_KERNEL(Index bin) {
                                      return Levels{1U << ids[bin].level};
                                  })
            .bits;
    const Array<Index> coarse_counts(executor, bins.count);
    const Array<Index> fine_counts(executor, bins.count);
    Index* const own = coarse_counts.data();
    Index* const finer = fine_counts.data();
    set_all(executor, finer, bins.count, Index{0});
    executor.for_each(
        bins.count,
        [=] DARTFIELD_KERNEL(Index bin) {
            Index count = 0;
            const BinId id = bins.ids[bin];
            seek_links(bins, id, levels, [&](const NearStrip& near) DARTFIELD_INLINED {
                count += count_bits(near.places);
                for (unsigned left = near.level > id.level ? near.places : 0; left != 0;
                     left &= left - 1)
                    add_shared(finer[near.strip.bin_at(lowest_bit(left))], Index{1});
            });
            own[bin] = count;
        },
        128);
    Tally all = tally(executor, bins.count, [=] DARTFIELD_KERNEL(Index bin) {
        const Index count = own[bin] + finer[bin];
        finer[bin] = 0;
        return count;
    });

    storage.links = {executor, all.total};
    executor.for_each(
        bins.count,
        [=, starts = all.starts.data(), links = storage.links.data()] DARTFIELD_KERNEL(Index bin) {
            std::uint64_t next = starts[bin];
            const BinId id = bins.ids[bin];
            seek_links(bins, id, levels, [&](const NearStrip& near) DARTFIELD_INLINED {
                for (unsigned left = near.places; left != 0; left &= left - 1) {
                    const Link link = near.link(bins.grid, lowest_bit(left));
                    links[next++] = link;
                    if (near.level == id.level) continue;
                    const Index place = own[link.bin] + add_shared(finer[link.bin], Index{1});
                    links[starts[link.bin] + place] = {
                        {-link.shift[0], -link.shift[1], -link.shift[2]}, bin};
                }
            });
        },
        128);
    storage.link_starts = std::move(all.starts);
    storage.view.link_starts = storage.link_starts.data();
    storage.view.links = storage.links.data();
}

template <typename Executor>
void hash_strips(Executor& executor, BinStorage& storage) {
    const BinId* const ids = storage.ids.data();
    const Array<Index> firsts =
        select(executor, storage.ids.size(), [=] DARTFIELD_KERNEL(Index bin) {
            return bin == 0 || !(Strip::id_for(ids[bin]) == Strip::id_for(ids[bin - 1]));
        });
    Bins& bins = storage.view;
    bins.bits = std::min(static_cast<int>(std::bit_width(firsts.size())) + 2, 32);
    storage.heads = {executor, std::size_t{1} << bins.bits};
    storage.strips = {executor, firsts.size() + 1};
    Index* const heads = storage.heads.data();
    Strip* const strips = storage.strips.data();
    bins.heads = heads;
    bins.strips = strips;
    set_all(executor, heads, storage.heads.size(), Index{0});
    executor.for_each(
        firsts.size(),
        [=, firsts = firsts.data()] DARTFIELD_KERNEL(Index index) {
            Strip strip{Strip::id_for(ids[firsts[index]]), firsts[index], 0, 0};
            for (Index bin = strip.first_bin;
                 bin < bins.count && Strip::id_for(ids[bin]) == strip.id; ++bin)
                strip.bins |= 1U << ids[bin].at[0] % Strip::length;
            strip.next = exchange(heads[bins.chain_of(strip.id)], index + 1);
            strips[index + 1] = strip;
            if (index == 0) strips[0] = {};
        },
        16);
}

/// One bin for each run, of which there must be some.
template <typename Executor>
BinStorage sparse_bins(Executor& executor, const Grid& grid, const BinRuns& runs) {
    BinStorage storage{.view = {.grid = grid, .count = runs.count}, .ids = {executor, runs.count}};
    storage.view.ids = storage.ids.data();
    executor.for_each(runs.count, [=, ids = storage.ids.data()] DARTFIELD_KERNEL(Index bin) {
        ids[bin] = runs.id(bin);
    });
    hash_strips(executor, storage);
    link_bins(executor, storage);
    return storage;
}

}  // namespace dartfield::detail::space
