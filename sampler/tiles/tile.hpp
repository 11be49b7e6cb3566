// One tile's place in a batch, and the proof that the tiles fit together.
//
// A tile is solved as if nothing lay beyond it, so its outer cells may be wrong. Suppose, though,
// that every tile saw in its rim (the cells within reach of its core) just what the owners of
// those cells found there. Then every dart of the window was kept exactly if no earlier kept dart
// conflicts with it, and by induction over arrival only the true pattern has that property.
//
// The comparison needs no second pass. Each tile adds a hash for every cell of its rim, and takes
// one away for each foreign rim that a cell of its core lies in. The tiles agree if the total is 0.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>

#include "sampler/tiles/batch.hpp"
#include "sampler/tiles/tiling.hpp"

namespace dartfield::detail {

/// For `Task::late_round`: a round that never comes.
inline constexpr int no_late_round = site_bits + 1;

/// Errors travel far only while points are arriving fast, so after round 0 a tile leaves out this
/// many cells of its halo.
inline constexpr int halo_shrinkage = 3;

struct Region;

/// Everything that the tiles of one batch need to know. Trivially copyable.
struct Task {
    Lattice lattice;
    Batch batch;
    /// The first cell of the window, which is the batch and a margin around it.
    std::array<std::int64_t, 2> window_origin{};
    Tiling tiling;
    /// Points kept in this round or later stay out of the grid, and are listed as `LatePoint`s.
    int late_round = no_late_round;
    /// In the engine's memory. If there is none, darts may land anywhere in the box.
    const Region* region = nullptr;
    bool has_obstacles = false;

    [[nodiscard]] DARTFIELD_RULE int tile_count() const {
        return tiling[0].count * tiling[1].count;
    }
};

struct LatePoint {
    /// The round, and below it the rank.
    std::uint64_t arrival;
    std::int64_t y;
    std::int64_t x;

    friend auto operator<=>(const LatePoint&, const LatePoint&) = default;
};

/// One axis of a tile. Its ranges count from the tile's first cell.
struct TileAxis {
    std::int64_t first_cell;
    int size;
    /// Where the tile starts, in cells from the corner of the window and of the batch.
    int in_window;
    int in_batch;
    Range<int> core;
    /// The cells that rounds after the first still work on.
    Range<int> refined;
    /// The core and its rim.
    Range<int> checked;
    /// The part of the core that is in no other tile's rim.
    Range<int> unshared;
    /// The part of the core that is in the batch.
    Range<int> stored;
    /// The sites of `stored` that are in the box.
    Range<int> delivered;

    [[nodiscard]] DARTFIELD_RULE int seam_size() const { return checked.size() - unshared.size(); }

    /// The lines that are checked and not unshared, in order.
    [[nodiscard]] DARTFIELD_RULE int seam_line(int index) const {
        const int line = checked.begin + index;
        return line < unshared.begin ? line : line + unshared.size();
    }

    DARTFIELD_RULE static TileAxis make(const Task& task, int axis, int tile) {
        const AxisTiling& tiling = task.tiling[axis];
        const int reach = task.lattice.reach;
        const Range<int> extent = tiling.extent(tile);
        const Range<int> core = tiling.core(tile);
        const int late_halo = std::max(tiling.halo - halo_shrinkage, reach);
        const std::int64_t origin = task.window_origin[axis];
        const std::int64_t first_cell = origin + extent.begin;
        const Range<std::int64_t> stored =
            task.batch.cells[axis].within({origin + core.begin, origin + core.end});
        const Range<std::int64_t> delivered = task.lattice.axes[axis].sites.within(
            {stored.begin * sites_per_cell, stored.end * sites_per_cell});
        const Range<int> unshared{core.begin + (tile == 0 ? 0 : reach),
                                  core.end - (tile + 1 == tiling.count ? 0 : reach)};
        return {.first_cell = first_cell,
                .size = extent.size(),
                .in_window = extent.begin,
                .in_batch = static_cast<int>(first_cell - task.batch.cells[axis].begin),
                .core = core.from<int>(extent.begin),
                .refined = core.widened(late_halo).within(extent).from<int>(extent.begin),
                .checked = core.widened(reach).within(extent).from<int>(extent.begin),
                .unshared = unshared.from<int>(extent.begin),
                .stored = stored.from<int>(first_cell),
                .delivered = delivered.from<int>(first_cell * sites_per_cell)};
    }
};

/// Cells are named by their coordinates within the tile.
struct Tile {
    TileAxis columns;
    TileAxis rows;

    DARTFIELD_RULE static Tile make(const Task& task, int index) {
        const int per_row = task.tiling[0].count;
        return {TileAxis::make(task, 0, index % per_row), TileAxis::make(task, 1, index / per_row)};
    }

    /// Whether it falls to this tile to report a point there.
    [[nodiscard]] DARTFIELD_RULE bool delivers(int x, int y, Offset offset) const {
        const bool in_columns = columns.delivered.contains(x * sites_per_cell + offset_x(offset));
        const bool in_rows = rows.delivered.contains(y * sites_per_cell + offset_y(offset));
        return in_columns & in_rows;
    }

    /// Where a `stored` cell goes in the batch's grid.
    [[nodiscard]] DARTFIELD_RULE int grid_index(const Batch& batch, int x, int y) const {
        return batch.index_of(columns.in_batch + x, rows.in_batch + y);
    }

    /// What goes there: the cell's word, unless its point lies outside an open window.
    [[nodiscard]] DARTFIELD_RULE Offset cropped(int x, int y, Offset word) const {
        return delivers(x, y, word) ? word : no_point;
    }

    [[nodiscard]] DARTFIELD_RULE LatePoint late_point(int x, int y, int round, Rank rank) const {
        const Offset offset = offset_of(rank);
        return {.arrival = static_cast<std::uint64_t>(round) << rank_bits | rank,
                .y = (rows.first_cell + y) * sites_per_cell + offset_y(offset),
                .x = (columns.first_cell + x) * sites_per_cell + offset_x(offset)};
    }

    /// Seam cells are those that another tile checks too: a frame around the unshared ones.
    [[nodiscard]] DARTFIELD_RULE int seam_cell_count() const {
        return rows.seam_size() * columns.checked.size() +
               rows.unshared.size() * columns.seam_size();
    }

    /// The frame's whole rows come first, and then its sides.
    [[nodiscard]] DARTFIELD_RULE std::array<int, 2> seam_cell(int index) const {
        const int width = columns.checked.size();
        const int in_sides = index - rows.seam_size() * width;
        if (in_sides < 0)
            return {columns.checked.begin + index % width, rows.seam_line(index / width)};
        return {columns.seam_line(in_sides % columns.seam_size()),
                rows.unshared.begin + in_sides / columns.seam_size()};
    }

    /// What a seam cell adds to the seam sum.
    [[nodiscard]] DARTFIELD_RULE std::uint64_t seam_term(int x, int y, Offset word) const {
        const int viewers =
            (columns.unshared.contains(x) ? 1 : 2) * (rows.unshared.contains(y) ? 1 : 2);
        const bool is_own = columns.core.contains(x) && rows.core.contains(y);
        const std::uint64_t place = static_cast<std::uint64_t>(rows.in_window + y) << 32 |
                                    static_cast<std::uint64_t>(columns.in_window + x);
        return mix(mix(place) + word) * static_cast<std::uint64_t>(is_own ? 1 - viewers : 1);
    }
};

}  // namespace dartfield::detail
