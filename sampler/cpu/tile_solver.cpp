// One tile on one core. A round's darts are sorted and tried one at a time, just as the definition
// reads; the speed comes from culling most of them first, in passes that have no branches.
//
// DARTFIELD_ISA names the instruction set. Everything here is in that namespace or is a rule, and
// the standard library is kept to trivial types, so that no wide code leaks into other files.
#include "sampler/cpu/tile_solver.hpp"

#include <array>
#include <cstddef>
#include <cstring>

#include "sampler/cpu/dart_sort.hpp"
#include "sampler/cpu/neighbourhood.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {
namespace {

/// Pixels are handled this many at a time, so that what one pass leaves the next finds in L1.
constexpr std::size_t chunk_size = 256;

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

template <int Reach>
class TileSolver {
public:
    TileSolver(const Task& task, int tile, Workspace& workspace)
        : task_(task),
          tile_(Tile::make(task, tile)),
          space_(workspace),
          words_(workspace.words.origin()),
          masks_(workspace.masks.origin()),
          neighbourhood_(words_, task.lattice.metric) {}

    std::uint64_t solve(Offset* grid) {
        prepare();
        for (int index = 0; index <= no_late_round; ++index) {
            if (index == task_.late_round) store(grid);
            List<Pixel>& empty_list = space_.empty_lists[index % 2];
            List<Pixel>& next_empty_list = space_.empty_lists[1 - index % 2];
            next_empty_list.clear();
            if (empty_list.size() == 0) continue;

            const Round round(index, task_.lattice.last_round);
            throw_darts(round, empty_list);
            resolve(round);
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

    [[gnu::noinline]] void throw_darts(const Round round, const List<Pixel>& empty_list) {
        space_.darts.clear();
        for (std::size_t first = 0; first < empty_list.size(); first += chunk_size) {
            const std::size_t rest = empty_list.size() - first;
            const std::size_t count = rest < chunk_size ? rest : chunk_size;
            Dart* const begin = space_.darts.room_for(count * max_darts);
            Dart* end = throw_chunk(round, empty_list.begin() + first, count, begin);
            if (has_walls_) {
                end = keep_if(begin, end, [&](Dart dart) {
                    return meets_domain(dart.cell(), dart.offset(), 1);
                });
            }
            if (round.index() == 1) end = drop_covered(begin, end);
            space_.darts.end_at(end);
        }
    }

    Dart* throw_chunk(const Round round, const Pixel* pixels, std::size_t count, Dart* out) const {
        alignas(64) std::array<std::uint64_t, chunk_size> keys;
        alignas(64) std::array<std::uint32_t, chunk_size> dart_counts;
        for (std::size_t index = 0; index < count; ++index) {
            const Cell cell = pixels[index].cell();
            keys[index] = space_.columns[cell_x(cell)].key + space_.rows[cell_y(cell)].key;
        }
#pragma omp simd
        for (std::size_t index = 0; index < count; ++index) {
            const std::uint64_t key = round.pixel_key(keys[index], pixels[index].corner());
            std::uint32_t darts = 0;
            DARTFIELD_UNROLL
            for (int number = 0; number < max_darts; ++number) darts += round.throws(key, number);
            keys[index] = key;
            dart_counts[index] = darts;
        }

        // A branch on a Poisson count would mostly be mispredicted. So every pixel writes four
        // darts' inputs, and the next pixel overwrites those that were not thrown.
        constexpr int usual_darts = 4;
        alignas(64) std::array<std::uint64_t, chunk_size * max_darts> dart_keys;
        alignas(64) std::array<Pixel, chunk_size * max_darts> sources;
        std::size_t total = 0;
        for (std::size_t index = 0; index < count; ++index) {
            const std::uint64_t key = keys[index];
            const Pixel pixel = pixels[index];
            const auto write = [&](int number) {
                dart_keys[total + number] = dart_bits(key, number);
                sources[total + number] = pixel;
            };
            DARTFIELD_UNROLL
            for (int number = 0; number < usual_darts; ++number) write(number);
            const int darts = static_cast<int>(dart_counts[index]);
            for (int number = usual_darts; number < darts; ++number) write(number);
            total += darts;
        }
#pragma omp simd
        for (std::size_t index = 0; index < total; ++index) {
            const Rank rank = round.dart(dart_keys[index], sources[index].corner());
            out[index].bits = Dart::make(sources[index].cell(), rank).bits;
        }
        return out + total;
    }

    /// Early rounds go in slices, so that the stamps of each cull the darts of the next.
    [[gnu::noinline]] void resolve(const Round round) {
        const std::size_t count = space_.darts.size();
        const int slice_count = round.index() == 0 && count > 256 ? 8 : 1;
        if (slice_count == 1) {
            settle(round, space_.darts.begin(), space_.darts.end());
            return;
        }
        Dart* const sliced = space_.sliced.room_for(count);
        std::array<std::size_t, max_slices> ends;
        group_by_slice(space_.darts.begin(), count, slice_count, sliced, ends.data());
        for (int slice = 0; slice < slice_count; ++slice) {
            Dart* const begin = sliced + (slice == 0 ? 0 : ends[slice - 1]);
            settle(round, begin, drop_covered(begin, sliced + ends[slice]));
        }
    }

    /// Decides these darts, all earlier ones having been decided.
    [[gnu::noinline]] void settle(const Round round, Dart* begin, Dart* end) {
        const Neighbourhood<Reach> neighbourhood = neighbourhood_;
        const auto is_free = [&](Dart dart) {
            return neighbourhood.is_free(dart.cell(), dart.offset());
        };
        // After round 0 most darts have no room, and testing one is cheaper than sorting it.
        if (round.index() > 0) end = keep_if(begin, end, is_free);
        const auto count = static_cast<std::size_t>(end - begin);
        sort_by_arrival(begin, count, space_.spare.room_for(count));
        Offset* const words = words_;
        end = keep_if(begin, end, [&](Dart dart) {
            const bool is_kept = is_free(dart);
            // An empty word is all ones, so this stores the point or changes nothing.
            words[dart.cell()] &= dart.offset() | (Offset{is_kept} - 1);
            return is_kept;
        });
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

    [[gnu::noinline]] void split(const Round round, List<Pixel>& empty_list,
                                 List<Pixel>& children) {
        const int side = round.pixel_side() / 2;
        const OpenMask* const masks = masks_;
        if (round.index() == 0) list_cells(tile_.columns.refined, tile_.rows.refined, empty_list);
        if (round.index() < mask_round) {
            append_children(empty_list, side, children, [&](Pixel pixel) {
                const unsigned open =
                    open_children(masks[pixel.cell()], pixel.corner(), round.index());
                return std::array{(open & 1) != 0, (open & 2) != 0, (open & 4) != 0,
                                  (open & 8) != 0};
            });
        } else {
            if (round.index() == mask_round) {
                empty_list.end_at(keep_if(empty_list.begin(), empty_list.end(), [&](Pixel pixel) {
                    return may_be_free(masks[pixel.cell()], pixel.corner());
                }));
            }
            append_children(
                empty_list, side, children,
                [neighbourhood = neighbourhood_, test = CoverTest(task_.lattice.metric, side)](
                    Pixel pixel) { return neighbourhood.open_children(pixel, test); });
        }
        if (has_walls_) {
            children.end_at(keep_if(children.begin(), children.end(), [&](Pixel child) {
                return meets_domain(child.cell(), child.corner(), side);
            }));
        }
    }

    template <typename OpenChildren>
    [[gnu::noinline]] static void append_children(const List<Pixel>& parents, int side,
                                                  List<Pixel>& children, OpenChildren open_of) {
        Pixel* out = children.room_for(4 * parents.size());
        for (const Pixel parent : parents) {
            const std::array<bool, 4> is_open = open_of(parent);
            DARTFIELD_UNROLL
            for (int number = 0; number < 4; ++number) {
                *out = parent.child(number, side);
                out += is_open[number];
            }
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
            for (int x = tile.columns.stored.begin; x < tile.columns.stored.end; ++x) {
                tile.store(batch, grid, x, y, words_[make_cell(x, y)]);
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
    Neighbourhood<Reach> neighbourhood_;
    bool has_walls_ = false;
};

}  // namespace

std::uint64_t solve_tile(const Task& task, int tile, Workspace& workspace, Offset* grid) {
    return task.lattice.reach == 2 ? TileSolver<2>(task, tile, workspace).solve(grid)
                                   : TileSolver<3>(task, tile, workspace).solve(grid);
}

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
