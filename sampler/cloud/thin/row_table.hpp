// Finds the darts that are within one radius of a place, in a few cache lines.
//
// Space is cut into rows along x, two radii thick, and rows into cells one radius long. Long pieces
// of rows are hashed, and darts are sorted by slot. So all that can be near a place lie in one
// short stretch of each of two rows, or of four in space. Darts of other rows may lie among them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "sampler/cloud/thin/gauge.hpp"
#include "sampler/cloud/thin/hints.hpp"
#include "sampler/parallel/algorithms.hpp"
#include "sampler/pattern/darts.hpp"

namespace dartfield::detail::thinning {

template <int Dimension>
struct Dart {
    Place<Dimension> place;
    /// Into the cloud.
    Index index;
};

/// Four darts of a table, as a CPU's vectors take them.
template <int Dimension>
struct alignas(16) Quad {
    using Squares = std::array<float, 4>;

    std::array<std::array<float, 4>, Dimension> rough;
    /// Into the table's darts. Lanes past the last dart are infinitely far away, and name the
    /// first.
    std::array<Index, 4> numbers;

    [[nodiscard]] DARTFIELD_RULE Squares squares(const Query<Dimension>& query) const {
        Squares sums{};
        DARTFIELD_UNROLL
        for (int axis = 0; axis < Dimension; ++axis) {
            DARTFIELD_UNROLL
            for (int lane = 0; lane < 4; ++lane) {
                const float apart = rough[axis][lane] - query.rough[axis];
                sums[lane] = axis == 0 ? apart * apart : sums[lane] + apart * apart;
            }
        }
        return sums;
    }
};

/// A view, for kernels to copy.
template <int Dimension>
struct RowTable {
    static constexpr int piece_cells = 256;
    static constexpr int spare_quads = 3;
    static constexpr int rows_nearby = 1 << (Dimension - 1);

    Gauge<Dimension> gauge;
    const Dart<Dimension>* darts;
    Quad<Dimension>* quads;
    /// The lane at which each slot starts.
    Index* starts;
    /// Pieces start in the first `2^bits` slots.
    int bits;

    /// The slot of a cell in the query's own row, or in the row on its nearer side along each axis
    /// whose bit is set in `row`.
    [[nodiscard]] DARTFIELD_RULE Index slot(const Query<Dimension>& query, std::int64_t x,
                                            int row) const {
        constexpr std::array<std::uint64_t, 3> factors{0xd1b54a32d192ed03, 0xabc98388fb8fac03,
                                                       0x8cb92ba72f3d8dd7};
        const auto along = static_cast<std::uint64_t>(x + piece_cells / 2);
        std::uint64_t key = along / piece_cells * factors[0];
        DARTFIELD_UNROLL
        for (int axis = 1; axis < Dimension; ++axis) {
            const std::int64_t step = query.steps[axis];
            key += static_cast<std::uint64_t>(
                       ((row >> (axis - 1) & 1) != 0 ? step_beside(step) : step) >> 1) *
                   factors[axis];
        }
        return static_cast<Index>(((key ^ key >> 32) * golden_step >> (64 - bits)) +
                                  along % piece_cells);
    }
    [[nodiscard]] DARTFIELD_RULE Index own_slot(const Query<Dimension>& query) const {
        return slot(query, query.steps[0], 0);
    }

    DARTFIELD_RULE void seat(Index lane, const std::array<float, Dimension>& rough,
                             Index number) const {
        Quad<Dimension>& quad = quads[lane / 4];
        for (int axis = 0; axis < Dimension; ++axis) quad.rough[axis][lane % 4] = rough[axis];
        quad.numbers[lane % 4] = number;
    }

    /// Calls `action(first, end)` for runs of slots that hold every dart that can be near.
    template <typename Action>
    DARTFIELD_RULE void visit_slots(const Query<Dimension>& query, Action action) const {
        const std::int64_t end = query.steps[0] + 2;
        for (std::int64_t x = end - 3; x < end;) {
            const auto cells = static_cast<Index>(std::min<std::int64_t>(
                end - x, piece_cells - ((x + piece_cells / 2) & (piece_cells - 1))));
            DARTFIELD_UNROLL
            for (int row = 0; row < rows_nearby; ++row) {
                const Index first = slot(query, x, row);
                action(first, first + cells);
            }
            x += cells;
        }
    }

    template <typename Action>
    DARTFIELD_RULE void visit_quads(const Query<Dimension>& query, Action action) const {
        visit_slots(query, [&](Index first, Index end) {
            for (Index quad = starts[first] / 4; 4 * quad < starts[end]; ++quad)
                action(quads[quad]);
        });
    }

    /// Calls `action(number)` for the darts under `end_number` that are too near a place, perhaps
    /// twice, until a call returns true.
    template <typename Action>
    DARTFIELD_RULE bool visit_near(const Place<Dimension>& place, const Query<Dimension>& query,
                                   Index end_number, Action action) const {
        bool is_done = false;
        visit_quads(query, [&](const Quad<Dimension>& quad) {
            const auto squares = quad.squares(query);
            for (int lane = 0; lane < 4; ++lane) {
                const Index number = quad.numbers[lane];
                if (is_done | query.is_surely_far(squares[lane]) | (number >= end_number)) continue;
                if (query.is_surely_near(squares[lane]) ||
                    gauge.is_near(squared_distance<Dimension>(place, darts[number].place)))
                    is_done = action(number);
            }
        });
        return is_done;
    }
};

/// Where a dart goes in a table: its slot, and its rank among the darts there.
struct Seat {
    Index slot;
    Index rank;
};

/// Owns what a table shows, but for the darts.
template <int Dimension>
struct IndexedDarts {
    Array<Quad<Dimension>> quads;
    Array<Index> starts;
    RowTable<Dimension> table;
};

/// For one dart or more. The order within a slot is left to chance, and no result depends on it.
template <typename Executor, int Dimension>
IndexedDarts<Dimension> index_darts(Executor& executor, const Gauge<Dimension>& gauge,
                                    const Array<Dart<Dimension>>& darts) {
    using Table = RowTable<Dimension>;
    const std::size_t count = darts.size();
    const int bits = std::clamp(static_cast<int>(std::bit_width(count)) + TUNE_BITS, 10, 30);
    Array<Index> starts(executor, (std::size_t{1} << bits) + Table::piece_cells);
    Array<Quad<Dimension>> quads(executor, count / 4 + Table::spare_quads);
    const Table table{gauge, darts.data(), quads.data(), starts.data(), bits};

    const Array<Seat> seats(executor, count);
    set_all(executor, starts.data(), starts.size(), Index{0});
    executor.for_each(
        count,
        [=, seats = seats.data()] DARTFIELD_KERNEL(Index number) {
            const Index slot = table.own_slot(table.gauge.query(table.darts[number].place));
            seats[number] = {slot, take_ticket(table.starts[slot])};
        },
        4);
    executor.scan(starts.data(), starts.size());
    executor.for_each(
        4 * quads.size(),
        [=, seats = seats.data()] DARTFIELD_KERNEL(Index number) {
            if (number >= count) return table.seat(number, {HUGE_VALF}, 0);
            table.seat(table.starts[seats[number].slot] + seats[number].rank,
                       table.gauge.query(table.darts[number].place).rough, number);
        },
        4);
    return {std::move(quads), std::move(starts), table};
}

}  // namespace dartfield::detail::thinning
