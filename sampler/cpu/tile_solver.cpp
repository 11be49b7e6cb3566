// One tile on one core. A round's darts are sorted and tried one at a time, just as the definition
// reads; the speed comes from culling most of them first, in passes that have no branches.
//
// DARTFIELD_ISA names the instruction set. Everything here is in that namespace or is a rule, and
// the standard library is kept to trivial types, so that no wide code leaks into other files.
#include "sampler/cpu/instruction_sets.hpp"

#include <array>
#include <cstddef>
#include <cstring>

#include "sampler/cpu/dart_sort.hpp"
#include "sampler/cpu/neighbourhood.hpp"
#include "sampler/cpu/sieve.hpp"
#include "sampler/cpu/throw_darts.hpp"
#include "sampler/cpu/tile_region.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {
namespace {

template <int Reach>
class TileSolver {
public:
    TileSolver(const Task& task, int tile, Workspace& workspace)
        : task_(task),
          tile_(Tile::make(task, tile)),
          space_(workspace),
          words_(workspace.words.origin()),
          masks_(workspace.masks.origin()),
          flags_(workspace.chunk.flags),
          neighbourhoods_(words_, workspace.chunk, task.lattice.metric),
          region_(task, tile_, workspace) {}

    std::uint64_t solve(Offset* grid) {
        prepare();
        const Fit fit = task_.region == nullptr ? Fit::inside : region_.survey(masks_);
        is_cut_by_region_ = fit == Fit::straddles;
        for (int index = 0; index <= no_late_round; ++index) {
            if (index == task_.late_round) store(grid);
            empty_list(index + 1).clear();
            if (index == 0 ? fit == Fit::outside : empty_list(index).size() == 0) continue;

            const Round round(index, task_.lattice.last_round);
            const int slice_count = throw_darts(round);
            for (int slice = 0; slice < slice_count; ++slice) {
                List<Dart>& darts = space_.slices[slice];
                if (slice > 0 || index == 1 || (index == 0 && task_.has_obstacles))
                    drop_covered(darts);
                resolve(round, darts);
            }
            if (!round.is_last()) split(round);
        }
        return seam_sum();
    }

private:
    [[nodiscard]] List<Pixel>& empty_list(int round) const { return space_.empty_lists[round % 2]; }

    void prepare() {
        has_walls_ = read_lines(0, tile_.columns, space_.columns.data());
        has_walls_ |= read_lines(1, tile_.rows, space_.rows.data());
        const std::size_t length = tile_.columns.size + 2 * tile_border;
        for (int y = -tile_border; y < tile_.rows.size + tile_border; ++y) {
            const int first = y * pitch - tile_border;
            std::memset(words_ + first, 0xff, length * sizeof(Offset));
            std::memset(masks_ + first, 0xff, length * sizeof(OpenMask));
        }
    }

    /// Returns whether a wall cuts any of them.
    bool read_lines(int axis, const TileAxis& along, Line* lines) const {
        bool is_cut = false;
        for (int index = 0; index < along.size; ++index) {
            lines[index] = task_.lattice.line(axis, along.first_cell + index);
            is_cut |= lines[index].is_cut();
        }
        return is_cut;
    }

    /// Calls `action(pixels, count)` for each chunk of a round's empty list. That of round 0 is
    /// the given cells, and is never stored.
    template <typename Action>
    void for_each_pixel_chunk(int round, Range<int> columns, Range<int> rows, Action action) const {
        const CellRectangle cells(make_cell(0, 0), pitch, columns, rows);
        const List<Pixel>& list = empty_list(round);
        Pixel* const made = space_.chunk.cells.data();
        for_each_chunk(round == 0 ? cells.size : list.size(), [&](std::size_t first, int count) {
            if (round == 0) {
                const auto start = static_cast<int>(first);
                for_each_lane(count,
                              [&](int index) { made[index].bits = cells[start + index].bits; });
                if (is_cut_by_region_) count = region_.drop_outside_cells(made, count);
            }
            action(round == 0 ? made : list.begin() + first, count);
        });
    }

    /// Round 0 is thrown into slices of time, so that the stamps of each can cull the darts of the
    /// next. Returns their number.
    [[gnu::noinline]] int throw_darts(const Round round) const {
        const Range<int> columns{0, tile_.columns.size};
        const Range<int> rows{0, tile_.rows.size};
        const bool is_sliced = round.index() == 0 && columns.size() * rows.size() > 256;
        for (List<Dart>& slice : space_.slices) slice.clear();
        for_each_pixel_chunk(round.index(), columns, rows, [&](const Pixel* pixels, int count) {
            if (is_sliced) space_.spare.clear();
            throw_chunk(round, space_, pixels, count, is_sliced ? space_.spare : space_.slices[0]);
            if (is_sliced) deal_into_slices(space_.spare);
        });
        return is_sliced ? max_slices : 1;
    }

    [[gnu::noinline, gnu::flatten]] void deal_into_slices(const List<Dart>& all) const {
        for_each_chunk(all.size(), [&, &flags = flags_](std::size_t first, int count) {
            const Dart* const darts = all.begin() + first;
            for_each_lane(count,
                          [&](int index) { flags[index] = 1U << darts[index].slice(max_slices); });
            for (int index = 0; index < max_slices; ++index) {
                List<Dart>& slice = space_.slices[index];
                slice.end_at(pack_flagged(darts, flags, count, slice.room_for(count), index));
            }
        });
    }

    /// Decides these darts, all earlier ones having been decided. The kept ones stay in the list.
    [[gnu::noinline]] void resolve(const Round round, List<Dart>& darts) const {
        // After round 0 most darts have no room, and testing one is cheaper than sorting it.
        if (round.index() > 0) {
            sieve(darts, flags_,
                  [&](Dart* some, int count) { neighbourhoods_.flag_free(some, count); });
        }
        if (has_walls_) drop_outside(darts, 1);
        if (is_cut_by_region_) region_.drop_outside(darts, 1);
        space_.spare.clear();
        sort_by_arrival(darts.begin(), darts.size(), space_.spare.room_for(darts.size()));
        sieve(darts, flags_,
              [&](Dart* some, int count) { neighbourhoods_.keep_free(some, count); });
        if (round.index() <= mask_round) stamp(darts);
        if (round.index() >= task_.late_round) list_late(round, darts);
    }

    /// Puts the mask of each item's cell in its flags.
    template <typename Item>
    void read_masks(const Item* items, int count) const {
        const OpenMask* const masks = masks_;
        Flags& flags = flags_;
        for (int index = 0; index < count; ++index) flags[index] = masks[items[index].cell()];
    }

    template <typename Item>
    [[gnu::noinline, gnu::flatten]] void drop_covered(List<Item>& list) const {
        sieve(list, flags_, [&, &flags = flags_](const Item* items, int count) {
            read_masks(items, count);
            for_each_lane(count, [&](int index) {
                flags[index] = may_be_free(flags[index], items[index].offset());
            });
        });
    }

    template <typename Item>
    [[gnu::noinline]] void drop_outside(List<Item>& list, int side) const {
        sieve(list, flags_, [&](const Item* items, int count) {
            for (int index = 0; index < count; ++index) {
                const Cell cell = items[index].cell();
                flags_[index] =
                    square_meets_domain(space_.columns[cell_x(cell)], space_.rows[cell_y(cell)],
                                        items[index].offset(), side);
            }
        });
    }

    [[gnu::noinline]] void stamp(const List<Dart>& points) const {
        const StampTable& stamps = stamp_table();
        OpenMask* const masks = masks_;
        for (const Dart point : points) {
            const Offset offset = point.offset();
            OpenMask* row = masks + point.cell() +
                            (stamp_start(offset_y(offset)) * pitch + stamp_start(offset_x(offset)));
            DARTFIELD_UNROLL
            for (const std::uint64_t still_open : stamps[stamp_index(offset)].rows) {
                std::uint64_t four_masks = 0;
                std::memcpy(&four_masks, row, sizeof four_masks);
                four_masks &= still_open;
                std::memcpy(row, &four_masks, sizeof four_masks);
                row += pitch;
            }
        }
    }

    void list_late(const Round round, const List<Dart>& points) const {
        for (const Dart point : points) {
            const int x = cell_x(point.cell());
            const int y = cell_y(point.cell());
            if (tile_.delivers(x, y, point.offset())) {
                space_.late.push(tile_.late_point(x, y, round.index(), point.rank()));
            }
        }
    }

    [[gnu::noinline, gnu::flatten]] void split(const Round round) const {
        const int index = round.index();
        const int side = round.pixel_side() / 2;
        const CoverTest test(task_.lattice.metric, side);
        List<Pixel>& children = empty_list(index + 1);
        if (index == mask_round) drop_covered(empty_list(index));
        const auto split_chunk = [&](const Pixel* parents, int count) {
            if (index == 0) flag_open_by_masks<0>(parents, count);
            if (index == 1) flag_open_by_masks<1>(parents, count);
            if (index >= mask_round) neighbourhoods_.flag_open_children(parents, count, test);
            Pixel* out = children.room_for(4 * static_cast<std::size_t>(count));
            for (int number = 0; number < 4; ++number) {
                out = pack_flagged(parents, flags_, count, out, number,
                                   Pixel{}.child(number, side).bits);
            }
            children.end_at(out);
        };
        for_each_pixel_chunk(index, tile_.columns.refined, tile_.rows.refined, split_chunk);
        if (has_walls_) drop_outside(children, side);
        if (is_cut_by_region_) region_.drop_outside(children, side);
    }

    template <int RoundIndex>
    void flag_open_by_masks(const Pixel* parents, int count) const {
        read_masks(parents, count);
        for_each_lane(count, [&, &flags = flags_](int index) {
            flags[index] = open_children(flags[index], parents[index].offset(), RoundIndex);
        });
    }

    [[gnu::noinline, gnu::flatten]] void store(Offset* grid) const {
        const Tile tile = tile_;
        const Batch batch = task_.batch;
        for (int y = tile.rows.stored.begin; y < tile.rows.stored.end; ++y) {
            // A row is unbroken in the grid up to the edge of a stripe.
            for (int x = tile.columns.stored.begin; x < tile.columns.stored.end;) {
                const int run = batch.run_length(tile.columns.in_batch + x);
                const int count = tile.columns.stored.within({x, x + run}).size();
                const Offset* const words = words_ + make_cell(x, y);
                Offset* const out = grid + tile.grid_index(batch, x, y);
                for_each_lane(
                    count, [&](int step) { out[step] = tile.cropped(x + step, y, words[step]); });
                x += count;
            }
        }
    }

    [[nodiscard]] std::uint64_t seam_sum() const {
        std::uint64_t sum = 0;
        for (int index = 0; index < tile_.seam_cell_count(); ++index) {
            const auto [x, y] = tile_.seam_cell(index);
            sum += tile_.seam_term(x, y, words_[make_cell(x, y)]);
        }
        return sum;
    }

    const Task& task_;
    Tile tile_;
    Workspace& space_;
    Offset* words_;
    OpenMask* masks_;
    Flags& flags_;
    Neighbourhoods<Reach> neighbourhoods_;
    TileRegion region_;
    bool has_walls_ = false;
    bool is_cut_by_region_ = false;
};

}  // namespace

std::uint64_t solve_tile(const Task& task, int tile, Workspace& workspace, Offset* grid) {
    return task.lattice.reach == 2 ? TileSolver<2>(task, tile, workspace).solve(grid)
                                   : TileSolver<3>(task, tile, workspace).solve(grid);
}

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
