// Finds the darts that are within one radius of a place, in a few cache lines.
//
// Space is cut into rows along x, two radii thick, and rows into cells one radius long. Long pieces
// of rows are hashed, and darts are sorted by slot. So all that can be near a place lie in one
// short stretch of each of two rows, or of four in space. Darts of other rows may lie among them,
// and it does no harm to read on past a stretch's end.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "sampler/cloud/thin/four.hpp"
#include "sampler/cloud/thin/gauge.hpp"
#include "sampler/parallel/algorithms.hpp"
#include "sampler/pattern/darts.hpp"

namespace dartfield::detail::thinning {

/// A hint to a core. A GPU has other threads to run while one waits.
DARTFIELD_RULE void prefetch([[maybe_unused]] const void* memory) {
#ifndef __CUDA_ARCH__
    __builtin_prefetch(memory);
#endif
}

template <int Dimension>
struct Dart {
    Place<Dimension> place;
    /// Into the cloud.
    Index index;
};

/// Four darts of a table. In space they fill a cache line.
template <int Dimension>
struct alignas(16) Quad {
    std::array<std::array<float, 4>, Dimension> rough;
    /// Into the table's darts. Lanes past the last dart are infinitely far away, and name the
    /// first.
    std::array<int, 4> numbers;

    [[nodiscard]] DARTFIELD_RULE FourFloats squares(const Query<Dimension>& query) const {
        // Unlike 0, this costs nothing to add to.
        FourFloats sums{-0.0F, -0.0F, -0.0F, -0.0F};
        DARTFIELD_UNROLL
        for (int axis = 0; axis < Dimension; ++axis)
            sums = add_squares(sums, rough[axis], query.rough[axis]);
        return sums;
    }
};

/// A view, for kernels to copy.
template <int Dimension>
struct RowTable {
    static constexpr int piece_cells = 256;
    static constexpr int rows_nearby = 1 << (Dimension - 1);
    /// Few stretches are longer. Reading this many of each costs less than a branch would.
    static constexpr int usual_quads = Dimension;

    Gauge<Dimension> gauge;
    const Dart<Dimension>* darts;
    Index count;
    Quad<Dimension>* quads;
    /// The lane at which each slot starts.
    Index* starts;
    /// Pieces start in the first `2^bits` slots.
    int bits;

    [[nodiscard]] DARTFIELD_RULE Query<Dimension> query_of(Index number) const {
        return gauge.query(darts[number].place);
    }

    /// The slot of cell `x` in the query's own row, or in the row on its nearer side along each
    /// axis whose bit is set in `row`.
    [[nodiscard]] DARTFIELD_RULE Index slot(const Query<Dimension>& query, std::int64_t x,
                                            int row) const {
        constexpr std::array<std::uint64_t, 3> factors{0xd1b54a32d192ed03, 0xabc98388fb8fac03,
                                                       0x8cb92ba72f3d8dd7};
        std::uint64_t key =
            static_cast<std::uint64_t>(x - place_in_piece(x)) / piece_cells * factors[0];
        DARTFIELD_UNROLL
        for (int axis = 1; axis < Dimension; ++axis) {
            const std::int64_t step = query.steps[axis];
            const bool is_beside = (row >> (axis - 1) & 1) != 0;
            key += static_cast<std::uint64_t>((is_beside ? step_beside(step) : step) >> 1) *
                   factors[axis];
        }
        return static_cast<Index>((key ^ key >> 32) * golden_step >> (64 - bits)) +
               place_in_piece(x);
    }

    /// Where a row's stretch starts, unless a piece ends in it.
    [[nodiscard]] DARTFIELD_RULE Index first_slot(const Query<Dimension>& query, int row) const {
        return slot(query, query.steps[0] - 1, row);
    }
    [[nodiscard]] DARTFIELD_RULE const Quad<Dimension>* quad_at(Index its_slot) const {
        return quads + starts[its_slot] / 4;
    }

    /// A look-up waits for memory twice. These ask for the first part, and some time later the
    /// second.
    DARTFIELD_RULE void prefetch_starts(const Query<Dimension>& query) const {
        DARTFIELD_UNROLL
        for (int row = 0; row < rows_nearby; ++row) prefetch(starts + first_slot(query, row));
    }
    DARTFIELD_RULE void prefetch_quads(const Query<Dimension>& query) const {
        DARTFIELD_UNROLL
        for (int row = 0; row < rows_nearby; ++row) {
            const Quad<Dimension>* const first = quad_at(first_slot(query, row));
            for (int quad = 0; quad < usual_quads; ++quad) prefetch(first + quad);
        }
    }
    /// Both, for a loop that looks up each of the table's own darts in turn.
    DARTFIELD_RULE void prefetch_after(Index number) const {
        prefetch_starts(query_of(std::min(number + 8, count - 1)));
        prefetch_quads(query_of(std::min(number + 4, count - 1)));
    }

    /// No dart is at a lesser rough squared distance, unless both are surely far.
    [[nodiscard]] DARTFIELD_RULE float least_square(const Query<Dimension>& query) const {
        FourFloats least{HUGE_VALF, HUGE_VALF, HUGE_VALF, HUGE_VALF};
        visit_quads(query, [&](const Quad<Dimension>& quad) {
            least = lesser(least, quad.squares(query));
        });
        return least_lane(least);
    }

    /// Calls `action(number)` for the darts under `end` that are too near a place, perhaps twice,
    /// until a call returns true.
    template <typename Action>
    DARTFIELD_RULE bool visit_near(const Place<Dimension>& place, Index end, Action action) const {
        const Query<Dimension> query = gauge.query(place);
        bool is_done = false;
        visit_quads(query, [&](const Quad<Dimension>& quad) {
            const FourFloats squares = quad.squares(query);
            unsigned lanes =
                lanes_within(squares, query.far_square, quad.numbers, static_cast<int>(end));
            for (; lanes != 0 && !is_done; lanes &= lanes - 1) {
                const int lane = lowest_bit(lanes);
                const Index number = quad.numbers[lane];
                is_done = (squares[lane] < query.near_square ||
                           gauge.is_near(place, darts[number].place)) &&
                          action(number);
            }
        });
        return is_done;
    }

    DARTFIELD_RULE void write(Index lane, const std::array<float, Dimension>& rough,
                              Index number) const {
        Quad<Dimension>& quad = quads[lane / 4];
        for (int axis = 0; axis < Dimension; ++axis) quad.rough[axis][lane % 4] = rough[axis];
        quad.numbers[lane % 4] = static_cast<int>(number);
    }

private:
    /// No piece ends at 0, where a flat cloud may lie.
    DARTFIELD_RULE static Index place_in_piece(std::int64_t x) {
        return static_cast<Index>(x + piece_cells / 2) % piece_cells;
    }

    template <typename Action>
    DARTFIELD_RULE void visit_quads(const Query<Dimension>& query, Action action) const {
        const std::int64_t end = query.steps[0] + 2;
        for (std::int64_t x = end - 3; x < end;) {
            const Index cells =
                std::min(static_cast<Index>(end - x), piece_cells - place_in_piece(x));
            DARTFIELD_UNROLL
            for (int row = 0; row < rows_nearby; ++row) {
                const Index first = slot(query, x, row);
                Index quad = starts[first] / 4;
                DARTFIELD_UNROLL
                for (int usual = 0; usual < usual_quads; ++usual) action(quads[quad++]);
                while (4 * quad < starts[first + cells]) action(quads[quad++]);
            }
            x += cells;
        }
    }
};

/// Where a dart goes in a table: its slot, and its rank among the darts there.
struct Seat {
    Index slot;
    Index rank;
};

/// Owns what a table shows, but for the darts.
template <int Dimension>
struct SortedDarts {
    Array<Quad<Dimension>> quads;
    Array<Index> starts;
    RowTable<Dimension> table;
};

/// For one dart or more. The order within a slot is left to chance, and no result depends on it.
template <typename Executor, int Dimension>
SortedDarts<Dimension> sort_into_rows(Executor& executor, const Gauge<Dimension>& gauge,
                                      const Array<Dart<Dimension>>& darts) {
    using Table = RowTable<Dimension>;
    const auto count = static_cast<Index>(darts.size());
    const int bits = std::clamp(static_cast<int>(std::bit_width(count)) + 1, 10, 30);
    Array<Index> starts(executor, (std::size_t{1} << bits) + Table::piece_cells);
    Array<Quad<Dimension>> quads(executor, count / 4 + Table::usual_quads);
    const Table table{gauge, darts.data(), count, quads.data(), starts.data(), bits};

    const Array<Seat> seats(executor, count);
    set_all(executor, starts.data(), starts.size(), Index{0});
    executor.for_each(
        count,
        [=, seats = seats.data()] DARTFIELD_KERNEL(Index number) {
            const Query<Dimension> query = table.query_of(number);
            const Index slot = table.slot(query, query.steps[0], 0);
            seats[number] = {slot, add_shared(table.starts[slot], Index{1})};
        },
        4);
    executor.scan(starts.data(), starts.size());
    executor.for_each(
        4 * quads.size(),
        [=, seats = seats.data()] DARTFIELD_KERNEL(Index number) {
            if (number < count) {
                const Seat seat = seats[number];
                table.write(table.starts[seat.slot] + seat.rank, table.query_of(number).rough,
                            number);
            } else {
                table.write(number, {HUGE_VALF}, 0);
            }
        },
        4);
    return {std::move(quads), std::move(starts), table};
}

}  // namespace dartfield::detail::thinning
