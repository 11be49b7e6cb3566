// One tile on one core. A round's darts are sorted and tried one at a time, just as the definition
// reads; the speed comes from culling most of them first, in passes that have no branches.
//
// DARTFIELD_ISA names the instruction set. Everything here is in that namespace or is a rule, and
// the standard library is kept to trivial types, so that no wide code leaks into other files.
#include "sampler/cpu/tile_solver.hpp"

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

#include "sampler/cpu/dart_sort.hpp"
#include "sampler/cpu/neighbourhood.hpp"
#include "sampler/cpu/throw_darts.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {
namespace {

/// Packs the items that pass at the front, and returns their end.
template <typename Item, typename Test>
[[gnu::always_inline]] inline Item* keep_if(Item* begin, const Item* end, Test passes) {
    Item* out = begin;
    for (const Item* in = begin; in != end; ++in) {
        const Item item = *in;
        *out = item;
        out += passes(item);
    }
    return out;
}

/// Lists any set of a pixel's children with one wide store.
class ChildSets {
public:
    explicit ChildSets(int child_side) {
        for (int set = 0; set < 16; ++set) {
            int place = 0;
            for (int number = 0; number < 4; ++number) {
                steps_[set][place] = Pixel{}.child(number, child_side).bits;
                place += set >> number & 1;
            }
        }
    }

    /// `set` has a bit for each child. Writes four pixels, and returns the end of those that count.
    Pixel* write(Pixel parent, unsigned set, Pixel* out) const {
        const Four children = steps_[set] | parent.bits;
        std::memcpy(static_cast<void*>(out), &children, sizeof children);
        return out + std::popcount(set);
    }

private:
    using Four = std::uint64_t __attribute__((vector_size(32)));
    Four steps_[16]{};
};

template <int Reach>
class TileSolver {
public:
    TileSolver(const Task& task, int tile, Workspace& workspace)
        : task_(task),
          tile_(Tile::make(task, tile)),
          space_(workspace),
          words_(workspace.words.origin()),
          masks_(workspace.masks.origin()),
          neighbourhoods_(words_, task.lattice.metric) {}

    std::uint64_t solve(Offset* grid) {
        prepare();
        for (int index = 0; index <= no_late_round; ++index) {
            if (index == task_.late_round) store(grid);
            List<Pixel>& empty_list = space_.empty_lists[index % 2];
            List<Pixel>& next_empty_list = space_.empty_lists[1 - index % 2];
            next_empty_list.clear();
            if (empty_list.size() == 0) continue;

            const Round round(index, task_.lattice.last_round);
            const int slice_count = throw_darts(round, empty_list);
            for (int slice = 0; slice < slice_count; ++slice) {
                const List<Dart>& darts = space_.slices[slice];
                resolve(round, darts.begin(),
                        slice == 0 ? darts.end() : drop_covered(darts.begin(), darts.end()));
            }
            if (!round.is_last()) split(round, empty_list, next_empty_list);
        }
        return seam_sum();
    }

private:
    void prepare() {
        const int width = tile_.columns.size;
        const int height = tile_.rows.size;
        has_walls_ = read_lines(0, tile_.columns, space_.columns.data());
        has_walls_ |= read_lines(1, tile_.rows, space_.rows.data());
        for (int y = -tile_border; y < height + tile_border; ++y) {
            const std::size_t length = width + 2 * tile_border;
            const int first = y * pitch - tile_border;
            std::memset(words_ + first, 0xff, length * sizeof(Offset));
            std::memset(masks_ + first, 0xff, length * sizeof(OpenMask));
        }
        list_cells({0, width}, {0, height}, space_.empty_lists[0]);
    }

    static void list_cells(Range<int> columns, Range<int> rows, List<Pixel>& list) {
        list.clear();
        Pixel* out = list.room_for(static_cast<std::size_t>(columns.size()) * rows.size());
        for (int y = rows.begin; y < rows.end; ++y) {
            for (int x = columns.begin; x < columns.end; ++x)
                *out++ = Pixel::make(make_cell(x, y), 0);
        }
        list.end_at(out);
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

    /// Round 0 is thrown into slices of time, so that the stamps of each can cull the darts of the
    /// next. Returns their number.
    [[gnu::noinline]] int throw_darts(const Round round, const List<Pixel>& empty_list) {
        const int slice_count =
            round.index() == 0 && empty_list.size() > chunk_pixels ? max_slices : 1;
        for (List<Dart>& slice : space_.slices) slice.clear();
        for (std::size_t first = 0; first < empty_list.size(); first += chunk_pixels) {
            const std::size_t rest = empty_list.size() - first;
            const std::size_t count = rest < chunk_pixels ? rest : chunk_pixels;
            List<Dart>& darts = slice_count == 1 ? space_.slices[0] : space_.spare;
            Dart* const begin = darts.room_for(count * max_darts);
            Dart* end = throw_chunk(round, space_, empty_list.begin() + first, count, begin);
            if (has_walls_) {
                end = keep_if(begin, end, [&](Dart dart) {
                    return meets_domain(dart.cell(), dart.offset(), 1);
                });
            }
            if (round.index() == 1) end = drop_covered(begin, end);
            if (slice_count == 1) {
                darts.end_at(end);
            } else {
                deal_into_slices(begin, end);
            }
        }
        return slice_count;
    }

    [[gnu::noinline]] void deal_into_slices(const Dart* begin, const Dart* end) const {
        std::array<Dart*, max_slices> ends;
        for (int slice = 0; slice < max_slices; ++slice) {
            ends[slice] = space_.slices[slice].room_for(static_cast<std::size_t>(end - begin));
        }
        for (const Dart* dart = begin; dart != end; ++dart)
            *ends[dart->slice(max_slices)]++ = *dart;
        for (int slice = 0; slice < max_slices; ++slice) space_.slices[slice].end_at(ends[slice]);
    }

    /// Decides these darts, all earlier ones having been decided.
    [[gnu::noinline, gnu::flatten]] void resolve(const Round round, Dart* begin, Dart* end) {
        const Neighbourhoods<Reach> neighbourhoods = neighbourhoods_;
        // After round 0 most darts have no room, and testing one is cheaper than sorting it.
        if (round.index() > 0) {
            Dart* out = begin;
            neighbourhoods.test_darts(begin, end, [&](Dart dart, bool is_free) {
                *out = dart;
                out += is_free;
            });
            end = out;
        }
        const auto count = static_cast<std::size_t>(end - begin);
        sort_by_arrival(begin, count, space_.spare.room_for(count));

        Dart* kept = begin;
        neighbourhoods.test_darts(begin, end, [&kept, words = words_](Dart dart, bool is_free) {
            // An empty word is all ones, so this stores the point or changes nothing.
            words[dart.cell()] &= dart.offset() | (Offset{is_free} - 1);
            *kept = dart;
            kept += is_free;
        });
        end = kept;
        if (round.index() <= mask_round) stamp(begin, end);
        if (round.index() >= task_.late_round) list_late(round, begin, end);
    }

    [[gnu::noinline]] Dart* drop_covered(Dart* begin, const Dart* end) const {
        return keep_if(begin, end, [masks = masks_](Dart dart) {
            return may_be_free(masks[dart.cell()], dart.offset());
        });
    }

    [[gnu::noinline]] void stamp(const Dart* begin, const Dart* end) const {
        const StampTable& stamps = stamp_table();
        OpenMask* const masks = masks_;
        for (const Dart* point = begin; point != end; ++point) {
            const Offset offset = point->offset();
            OpenMask* row = masks + point->cell() +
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

    void list_late(const Round round, const Dart* begin, const Dart* end) {
        LatePoint* out = space_.late.room_for(static_cast<std::size_t>(end - begin));
        for (const Dart* point = begin; point != end; ++point) {
            const int x = cell_x(point->cell());
            const int y = cell_y(point->cell());
            *out = tile_.late_point(x, y, round.index(), point->rank());
            out += tile_.delivers(x, y, point->offset());
        }
        space_.late.end_at(out);
    }

    [[gnu::noinline, gnu::flatten]] void split(const Round round, List<Pixel>& parents,
                                               List<Pixel>& children) {
        const OpenMask* const masks = masks_;
        if (round.index() == 0) list_cells(tile_.columns.refined, tile_.rows.refined, parents);
        if (round.index() == mask_round) {
            parents.end_at(keep_if(parents.begin(), parents.end(), [&](Pixel pixel) {
                return may_be_free(masks[pixel.cell()], pixel.corner());
            }));
        }

        const int side = round.pixel_side() / 2;
        const ChildSets sets(side);
        Pixel* out = children.room_for(4 * parents.size());
        const auto list_children = [&](Pixel parent, unsigned open) {
            out = sets.write(parent, open, out);
        };
        const auto split_by_masks = [&](int index) {
            for (const Pixel parent : parents) {
                list_children(parent, open_children(masks[parent.cell()], parent.corner(), index));
            }
        };
        if (round.index() == 0) {
            split_by_masks(0);
        } else if (round.index() == 1) {
            split_by_masks(1);
        } else {
            const Neighbourhoods<Reach> neighbourhoods = neighbourhoods_;
            neighbourhoods.test_children(parents.begin(), parents.end(), side, list_children);
        }
        if (has_walls_) {
            out = keep_if(children.begin(), out, [&](Pixel child) {
                return meets_domain(child.cell(), child.corner(), side);
            });
        }
        children.end_at(out);
    }

    [[nodiscard]] bool meets_domain(Cell cell, Offset corner, int side) const {
        return square_meets_domain(space_.columns[cell_x(cell)], space_.rows[cell_y(cell)], corner,
                                   side);
    }

    [[gnu::noinline]] void store(Offset* grid) const {
        const Tile tile = tile_;
        const Batch batch = task_.batch;
        for (int y = tile.rows.stored.begin; y < tile.rows.stored.end; ++y) {
            const Offset* const words = words_ + make_cell(0, y);
            // A row is unbroken in the grid up to the edge of a stripe.
            for (int first = tile.columns.stored.begin; first < tile.columns.stored.end;) {
                const int run = batch.run_length(tile.columns.in_batch + first);
                const int end = tile.columns.stored.within({first, first + run}).end;
                Offset* const out = grid + tile.grid_index(batch, first, y);
#pragma omp simd
                for (int x = first; x < end; ++x) out[x - first] = tile.cropped(x, y, words[x]);
                first = end;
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
    Neighbourhoods<Reach> neighbourhoods_;
    bool has_walls_ = false;
};

}  // namespace

std::uint64_t solve_tile(const Task& task, int tile, Workspace& workspace, Offset* grid) {
    return task.lattice.reach == 2 ? TileSolver<2>(task, tile, workspace).solve(grid)
                                   : TileSolver<3>(task, tile, workspace).solve(grid);
}

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
