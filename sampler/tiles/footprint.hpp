// Batches that hug a region, so that the empty parts of its box cost nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "sampler/tiles/batch.hpp"

namespace dartfield::detail {

/// The side of a footprint's squares, in cells.
inline constexpr int footprint_side = 64;

/// The squares that may hold a point, counted from the lattice's first cell, in any order.
using Footprint = std::vector<std::array<std::int64_t, 2>>;

/// In output order, and each of at most `max_cells` cells (or one row of a stripe). One takes in up
/// to `free_cells` empty cells, if that saves another.
[[nodiscard]] std::vector<Batch> batches_over(const Footprint& footprint, const Lattice& lattice,
                                              int max_cells, int free_cells);

}  // namespace dartfield::detail
