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
    Array<Index> nexts{};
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
    /// In cells, from the own bin's corner.
    [[nodiscard]] DARTFIELD_RULE int offset() const { return image_ + (at() << level_) - origin_; }

    DARTFIELD_RULE void advance() {
        cell_ = (at() + 1) << level_;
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

/// Calls `action(link, is_coarser)` for a bin's neighbours at its own level and above. `levels` has
/// a bit for each that is in use.
template <typename Action>
DARTFIELD_RULE void seek_links(const Bins& bins, Index bin, std::uint32_t levels, Action action) {
    const Grid& grid = bins.grid;
    const BinId own = bins.ids[bin];
    const auto shift = [&](int axis, const BinsAlong& along) {
        return static_cast<float>(along.offset() * grid.axes[axis].side);
    };
    for (std::uint32_t left = levels >> own.level << own.level; left != 0; left &= left - 1) {
        const int level = lowest_bit(left);
        const BinsAlong first_x(grid, own, 0, level);
        const BinsAlong first_y(grid, own, 1, level);
        for (BinsAlong z(grid, own, 2, level); z.has_more(); z.advance()) {
            for (BinsAlong y = first_y; y.has_more(); y.advance()) {
                for (BinsAlong x = first_x; x.has_more(); x.advance()) {
                    const Index other = bins.find({{x.at(), y.at(), z.at()}, level});
                    if (other != bins.count)
                        action(Link{{shift(0, x), shift(1, y), shift(2, z)}, other},
                               level > own.level);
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
            seek_links(bins, bin, levels, [&](const Link& link, bool is_coarser) {
                ++count;
                if (is_coarser) add_shared(finer[link.bin], Index{1});
            });
            own[bin] = count;
        },
        128);
    Tally all = tally(executor, bins.count, [=] DARTFIELD_KERNEL(Index bin) {
        return own[bin] + std::exchange(finer[bin], 0);
    });

    storage.links = {executor, all.total};
    executor.for_each(
        bins.count,
        [=, starts = all.starts.data(), links = storage.links.data()] DARTFIELD_KERNEL(Index bin) {
            std::uint64_t next = starts[bin];
            seek_links(bins, bin, levels, [&](const Link& link, bool is_coarser) {
                links[next++] = link;
                if (!is_coarser) return;
                const Index place = own[link.bin] + add_shared(finer[link.bin], Index{1});
                links[starts[link.bin] + place] = {{-link.shift[0], -link.shift[1], -link.shift[2]},
                                                   bin};
            });
        },
        128);
    storage.link_starts = std::move(all.starts);
    storage.view.link_starts = storage.link_starts.data();
    storage.view.links = storage.links.data();
}

/// One bin for each run.
template <typename Executor>
BinStorage sparse_bins(Executor& executor, const Grid& grid, const BinRuns& runs) {
    const int bits = std::max(static_cast<int>(std::bit_width(runs.count)) + 2, 4);
    BinStorage storage{.view = {},
                       .ids = {executor, runs.count},
                       .heads = {executor, std::size_t{1} << bits},
                       .nexts = {executor, runs.count}};
    storage.view = {.grid = grid,
                    .count = runs.count,
                    .ids = storage.ids.data(),
                    .heads = storage.heads.data(),
                    .nexts = storage.nexts.data(),
                    .bits = bits};
    set_all(executor, storage.heads.data(), storage.heads.size(), runs.count);
    executor.for_each(
        runs.count,
        [=, bins = storage.view, ids = storage.ids.data(), heads = storage.heads.data(),
         nexts = storage.nexts.data()] DARTFIELD_KERNEL(Index bin) {
            ids[bin] = runs.id(bin);
            nexts[bin] = exchange(heads[bins.chain_of(ids[bin])], bin);
        },
        8);
    link_bins(executor, storage);
    return storage;
}

}  // namespace dartfield::detail::space
