// The stepper's phases as Thrust algorithms, written once for the host and the device.
//
// An executor supplies what differs between them:
//
//     policy(items)                  Thrust's execution policy
//     Buffer<T>, Image<T>            memory that only grows
//     copy(to, from, bytes)          between its memory and the host's, either way
//     deliver(task, grid, to)        packs a batch
#pragma once

#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/remove.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>

#include <functional>

#include "sampler/stepper/board.hpp"
#include "sampler/stepper/stepper.hpp"

namespace dartfield::detail {

/// Everything is public because nvcc allows device lambdas only in public functions.
template <typename Executor>
struct ThrustStepper : Stepper {
    [[nodiscard]] std::string description() const override { return executor.description(); }
    void use_threads(int threads) override { executor.use_threads(threads); }

    void begin_tile(const Task& new_task, const Tile& new_tile, Place* empty_list) override {
        task = new_task;
        tile = new_tile;
        static_cast<void>(grid.reserve(task.batch.cell_count()));
        const int width = tile.columns.size;
        const int height = tile.rows.size;
        cells.reserve(width + 2 * tile_border, height + 2 * tile_border);
        Line* const columns = lines.reserve(width + height);
        board = {.origin = cells.data() + tile_border * cells.pitch() + tile_border,
                 .pitch = cells.pitch(),
                 .columns = columns,
                 .rows = columns + width,
                 .metric = task.lattice.metric,
                 .reach = task.lattice.reach,
                 .place = task.region == nullptr ? nullptr : place.reserve(1)};
        if (board.place != nullptr) {
            const TileOfTask both{task, tile};
            executor.copy(place.data(), &both, sizeof both);
        }

        for_each(width + height, [=, lattice = task.lattice,
                                  tile = tile] DARTFIELD_KERNEL(int index) {
            columns[index] = index < width ? lattice.line(0, tile.columns.first_cell + index)
                                           : lattice.line(1, tile.rows.first_cell + index - width);
        });
        for_each(
            cells.pitch() * (height + 2 * tile_border),
            [words = cells.data()] DARTFIELD_KERNEL(int index) { words[index] = Board::empty; });
        for_each(width * height,
                 [=] DARTFIELD_KERNEL(int index) { empty_list[index] = cell_at(index, width); });
    }

    std::size_t count_darts(Round round, std::span<const Place> empty_list,
                            const Coverage& coverage) override {
        return choose(empty_list.size(),
                      [=, board = board, pixels = empty_list.data()] DARTFIELD_KERNEL(int index) {
                          return board.darts_of(round, pixels[index], coverage);
                      });
    }

    void write_darts(Round round, std::span<const Place> empty_list, ListedDart* darts) override {
        write_chosen(
            darts, [=, board = board, pixels = empty_list.data()] DARTFIELD_KERNEL(
                       int index, int number) { return board.dart(round, pixels[index], number); });
    }

    /// The auction of the cuda backend, with a kernel for each step.
    void resolve(Round round, std::span<ListedDart> listed) override {
        ListedDart* const darts = listed.data();
        const auto has_no_room = [board = board] DARTFIELD_KERNEL(ListedDart dart) -> bool {
            return dart.has_won || !board.is_free(dart);
        };
        for (std::size_t count = listed.size();;) {
            count = thrust::remove_if(executor.policy(count), darts, darts + count, has_no_room) -
                    darts;
            if (count == 0) return;
            for_each(count,
                     [=, board = board] DARTFIELD_KERNEL(int index) { board.bid(darts[index]); });
            for_each(count, [=, board = board] DARTFIELD_KERNEL(int index) {
                darts[index].has_won = board.wins(darts[index]);
            });
            for_each(count, [=, board = board] DARTFIELD_KERNEL(int index) {
                board.end_bid(round, darts[index]);
            });
        }
    }

    std::size_t count_points(Round round) override {
        return choose(cell_count(),
                      [=, board = board, width = tile.columns.size] DARTFIELD_KERNEL(int index) {
                          return board.round_at(index % width, index / width) == round.index();
                      });
    }

    void write_points(Place* points) override {
        write_chosen(points, [board = board, width = tile.columns.size] DARTFIELD_KERNEL(
                                 int index, int /*number*/) {
            Place point = cell_at(index, width);
            point.offset = board.point_before(no_late_round, point.x, point.y);
            return point;
        });
    }

    std::size_t count_children(Round round, std::span<const Place> empty_list,
                               const Coverage& coverage) override {
        return choose(empty_list.size(),
                      [=, board = board, pixels = empty_list.data()] DARTFIELD_KERNEL(int index) {
                          return board.children_of(round, pixels[index], coverage);
                      });
    }

    void write_children(Round round, std::span<const Place> empty_list, Place* children) override {
        write_chosen(children,
                     [=, pixels = empty_list.data()] DARTFIELD_KERNEL(int index, int number) {
                         return child_of(pixels[index], number, round.pixel_side() / 2);
                     });
    }

    std::uint64_t finish_tile(std::vector<LatePoint>& late) override {
        for_each(cell_count(),
                 [board = board, tile = tile, batch = task.batch, late_round = task.late_round,
                  words = grid.data()] DARTFIELD_KERNEL(int index) {
                     const int x = index % tile.columns.size;
                     const int y = index / tile.columns.size;
                     if (!tile.columns.stored.contains(x) || !tile.rows.stored.contains(y)) return;
                     words[tile.grid_index(batch, x, y)] =
                         tile.cropped(x, y, board.point_before(late_round, x, y));
                 });
        if (task.late_round != no_late_round) fetch_late(late);

        const auto seam_term = [board = board,
                                tile = tile] DARTFIELD_KERNEL(int index) -> std::uint64_t {
            const auto [x, y] = tile.seam_cell(index);
            return tile.seam_term(x, y, board.point_before(no_late_round, x, y));
        };
        return thrust::transform_reduce(executor.policy(tile.seam_cell_count()), indices,
                                        indices + tile.seam_cell_count(), seam_term,
                                        std::uint64_t{0}, std::plus<std::uint64_t>());
    }

    void fetch_late(std::vector<LatePoint>& late) {
        const std::size_t count = choose(
            cell_count(),
            [board = board, tile = tile, late_round = task.late_round] DARTFIELD_KERNEL(int index) {
                const int x = index % tile.columns.size;
                const int y = index / tile.columns.size;
                const Offset point = board.point_before(no_late_round, x, y);
                return is_point(point) && board.round_at(x, y) >= late_round &&
                       tile.delivers(x, y, point);
            });
        write_chosen(late_points.reserve(count),
                     [board = board, tile = tile] DARTFIELD_KERNEL(int index, int /*number*/) {
                         const int x = index % tile.columns.size;
                         const int y = index / tile.columns.size;
                         return tile.late_point(x, y, board.round_at(x, y), board.rank_at(x, y));
                     });
        late.resize(late.size() + count);
        executor.copy(late.data() + late.size() - count, late_points.data(),
                      count * sizeof(LatePoint));
    }

    std::uint64_t deliver(const Destination& destination) override {
        return executor.deliver(task, grid.data(), destination);
    }

    void copy(std::span<const std::byte> points, const Destination& destination) override {
        executor.copy(destination.data, points.data(), points.size());
    }

    template <typename Action>
    void for_each(std::size_t count, Action action) {
        thrust::for_each_n(executor.policy(count), indices, static_cast<int>(count), action);
    }

    /// Count and scan: `choice(index)` has a bit for each item that source `index` gives. Returns
    /// the number of items.
    template <typename Choice>
    std::size_t choose(std::size_t count, Choice choice) {
        source_count = count;
        if (count == 0) return 0;
        std::uint16_t* const chosen = choices.reserve(count);
        std::uint32_t* const through = ends.reserve(count);
        for_each(count, [=] DARTFIELD_KERNEL(int index) {
            chosen[index] = static_cast<std::uint16_t>(choice(index));
        });
        const auto bit_count = [] DARTFIELD_KERNEL(std::uint16_t bits) -> std::uint32_t {
            std::uint32_t set = 0;
            for (; bits != 0; bits &= bits - 1) ++set;
            return set;
        };
        thrust::transform_inclusive_scan(executor.policy(count), chosen, chosen + count, through,
                                         bit_count, std::plus<std::uint32_t>());
        std::uint32_t total = 0;
        executor.copy(&total, through + count - 1, sizeof total);
        return total;
    }

    /// Write: `make(index, number)` for each bit that was chosen last.
    template <typename Item, typename Make>
    void write_chosen(Item* out, Make make) {
        for_each(source_count,
                 [=, chosen = choices.data(), through = ends.data()] DARTFIELD_KERNEL(int index) {
                     std::uint32_t next = index == 0 ? 0 : through[index - 1];
                     DARTFIELD_UNROLL
                     for (int number = 0; number < max_darts; ++number) {
                         if (chosen[index] >> number == 0) break;
                         if ((chosen[index] >> number & 1) != 0) out[next++] = make(index, number);
                     }
                 });
    }

    DARTFIELD_RULE static Place cell_at(int index, int width) {
        return {static_cast<std::uint16_t>(index % width),
                static_cast<std::uint16_t>(index / width), 0};
    }

    [[nodiscard]] int cell_count() const { return tile.columns.size * tile.rows.size; }

    template <typename Value>
    using Buffer = Executor::template Buffer<Value>;

    Executor executor;
    thrust::counting_iterator<int> indices{0};
    Task task{};
    Tile tile{};
    Board board{};
    Executor::template Image<CellWord> cells;
    Buffer<TileOfTask> place;
    Buffer<Line> lines;
    Buffer<Offset> grid;
    Buffer<LatePoint> late_points;
    std::size_t source_count = 0;
    Buffer<std::uint16_t> choices;
    Buffer<std::uint32_t> ends;
};

}  // namespace dartfield::detail
