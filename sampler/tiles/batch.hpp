// The order in which points are written, and the pieces of it that are sampled at one time.
//
// A box is cut into upright stripes. Points come stripe by stripe, and within a stripe row by
// row of cells. Plain rows would do for most boxes, but a band of rows across a very wide one
// would not fit in bounded memory.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "sampler/pattern/lattice.hpp"

namespace dartfield::detail {

/// In cells. Part of the pattern version.
inline constexpr int stripe_width = 8192;

/// What a cell holds when it has no point. Any word with the top bit set is empty: an `Offset`
/// leaves that bit clear.
inline constexpr Offset no_point = 0xffffffff;

DARTFIELD_RULE constexpr bool is_point(Offset word) {
    return static_cast<std::int32_t>(word) >= 0;
}

/// A rectangle of cells that is one unbroken run of the output: some rows of a stripe, or some
/// whole stripes. Its grid holds a word for each cell, in output order, so packing the words that
/// are points is all that is left to do.
struct Batch {
    std::array<Range<std::int64_t>, 2> cells;

    [[nodiscard]] DARTFIELD_RULE int width() const { return static_cast<int>(cells[0].size()); }
    [[nodiscard]] DARTFIELD_RULE int height() const { return static_cast<int>(cells[1].size()); }
    [[nodiscard]] DARTFIELD_RULE int cell_count() const { return width() * height(); }

    /// The length of a row in the stripe that holds column `x`.
    [[nodiscard]] DARTFIELD_RULE int row_length(int x) const {
        const int rest = width() - (x & -stripe_width);
        return rest < stripe_width ? rest : stripe_width;
    }

    /// How many cells, from column `x` on, follow each other in the grid.
    [[nodiscard]] DARTFIELD_RULE int run_length(int x) const {
        return row_length(x) - x % stripe_width;
    }

    /// Where in the grid a cell is, counting cells from the batch's corner.
    [[nodiscard]] DARTFIELD_RULE int index_of(int x, int y) const {
        return (x & -stripe_width) * height() + y * row_length(x) + x % stripe_width;
    }

    /// The inverse of `index_of`.
    [[nodiscard]] DARTFIELD_RULE std::array<int, 2> cell_at(int index) const {
        const int stripe_x = width() > stripe_width ? index / height() & -stripe_width : 0;
        const auto in_stripe = static_cast<unsigned>(index - stripe_x * height());
        const auto length = static_cast<unsigned>(row_length(stripe_x));
        return {stripe_x + static_cast<int>(in_stripe % length),
                static_cast<int>(in_stripe / length)};
    }

    [[nodiscard]] DARTFIELD_RULE Site site_at(int x, int y, Offset offset) const {
        return {(cells[0].begin + x) * sites_per_cell + offset_x(offset),
                (cells[1].begin + y) * sites_per_cell + offset_y(offset)};
    }
};

/// Walks a box in output order, in batches of at most `max_cells` cells (or one row of a stripe).
class Batches {
public:
    Batches(const Lattice& lattice, int max_cells)
        : Batches({lattice.axes[0].cells, lattice.axes[1].cells}, max_cells) {}
    /// Walks a part of one stripe, or some whole ones.
    Batches(const std::array<Range<std::int64_t>, 2>& cells, int max_cells);

    /// Nothing once the box is used up.
    [[nodiscard]] std::optional<Batch> next();
    /// The share of the box that has been handed out.
    [[nodiscard]] double share_done() const;

private:
    Range<std::int64_t> columns_;
    Range<std::int64_t> rows_;
    std::int64_t max_cells_;
    std::int64_t x_;
    std::int64_t y_;
    double cells_done_ = 0;
};

}  // namespace dartfield::detail
