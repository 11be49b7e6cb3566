// A sparse grid of square bins over the sampled area, as one list that is sorted by bin. Memory
// follows the entries and never the area, and a row's bins are one run of the list.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "sampler/parallel/algorithms.hpp"
#include "sampler/region/rect.hpp"

namespace dartfield::detail {

/// The first and last bin of each axis lie outside the area, and stand for all that is beyond it.
struct BinGrid {
    Point2<double> origin;
    double side;
    double scale;
    std::array<int, 2> counts;

    static BinGrid over(const Rect& area, double least_side) {
        const double side = std::max({least_side, area.side(0) * 0x1p-30, area.side(1) * 0x1p-30});
        const auto count = [&](int axis) { return static_cast<int>(area.side(axis) / side) + 4; };
        return {area.widened(1.5 * side).low, side, 1 / side, {count(0), count(1)}};
    }

    /// Never falls as the coordinate rises, whatever the rounding.
    [[nodiscard]] DARTFIELD_RULE int bin(int axis, double coordinate) const {
        const double bins = (coordinate - origin[axis]) * scale;
        return bins > 0 ? static_cast<int>(std::min<double>(bins, counts[axis] - 1)) : 0;
    }

    [[nodiscard]] DARTFIELD_RULE std::uint64_t key(int column, int row) const {
        return static_cast<std::uint64_t>(row) * counts[0] + column;
    }
};

struct Bins {
    BinGrid grid;
    const std::uint64_t* keys;
    Index size;
    /// The first entry of each group of `2^shift` bins.
    const Index* directory;
    int shift;

    /// The first entry whose key is not less.
    [[nodiscard]] DARTFIELD_RULE Index first_from(std::uint64_t key) const {
        const Index* const group = directory + (key >> shift);
        return shift == 0 ? group[0] : search(keys, group[0], group[1], key);
    }

    DARTFIELD_RULE static Index search(const std::uint64_t* keys, Index begin, Index end,
                                       std::uint64_t key) {
        while (begin < end) {
            const Index middle = begin + (end - begin) / 2;
            if (keys[middle] < key) {
                begin = middle + 1;
            } else {
                end = middle;
            }
        }
        return begin;
    }

    /// Calls `action(entry)` for the entries of the bins that a rectangle meets, until one call
    /// returns true.
    template <typename Action>
    DARTFIELD_RULE bool visit(const Rect& rect, Action action) const {
        const int left = grid.bin(0, rect.low[0]);
        const int right = grid.bin(0, rect.high[0]);
        const int top = grid.bin(1, rect.high[1]);
        for (int row = grid.bin(1, rect.low[1]); row <= top; ++row) {
            const Index end = first_from(grid.key(right, row) + 1);
            for (Index entry = first_from(grid.key(left, row)); entry < end; ++entry) {
                if (action(entry)) return true;
            }
            if (end == size) break;
            // A tall rectangle leaps the rows that have no entry.
            if (top - row > 16)
                row = std::max(row, static_cast<int>(keys[end] / grid.counts[0]) - 1);
        }
        return false;
    }
};

/// The memory behind a `Bins`.
struct BinStorage {
    Array<std::uint64_t> keys;
    Array<Index> directory;
    Bins view;
};

/// Sorts the keys, and `items` with them. The directory gets at most about `most_groups` groups.
template <typename Executor>
BinStorage sort_into_bins(Executor& executor, const BinGrid& grid, Array<std::uint64_t> keys,
                          Array<Index>& items, std::uint64_t most_groups) {
    const std::uint64_t end_key = grid.key(0, grid.counts[1]);
    executor.sort(keys, items, static_cast<int>(std::bit_width(end_key)));
    const auto shift = static_cast<int>(std::bit_width(end_key / (most_groups + 1)));
    const std::uint64_t groups = (end_key >> shift) + 2;
    BinStorage bins{std::move(keys), {executor, groups}, {}};
    const auto size = static_cast<Index>(bins.keys.size());
    bins.view = {grid, bins.keys.data(), size, bins.directory.data(), shift};

    // A thread searches for the first of its groups, and walks on to the others.
    constexpr Index run = Executor::is_device ? 1 : 1024;
    executor.for_each((groups + run - 1) / run,
                      [=, sorted = bins.keys.data(),
                       directory = bins.directory.data()] DARTFIELD_KERNEL(Index index) {
                          std::uint64_t group = std::uint64_t{index} * run;
                          const std::uint64_t end = std::min(group + run, std::uint64_t{groups});
                          for (Index entry = Bins::search(sorted, 0, size, group << shift);
                               group < end; ++group) {
                              while (entry < size && sorted[entry] >> shift < group) ++entry;
                              directory[group] = entry;
                          }
                      },
                      run);
    return bins;
}

}  // namespace dartfield::detail
