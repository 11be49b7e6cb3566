// How a tile's cells and pixels lie in the region.
//
// A tile asks first about patches of cells. Most lie wholly in or out, and only the darts and
// pixels of the others are put to the region one by one.
#pragma once

#include <array>
#include <cstdint>

#include "sampler/region/region.hpp"
#include "sampler/tiles/tile.hpp"

namespace dartfield::detail {

/// In cells.
inline constexpr int patch_side = 8;
inline constexpr int patches_per_row = divide_up(max_tile_side, patch_side);

using Patches = std::array<Fit, std::size_t{patches_per_row} * patches_per_row>;

DARTFIELD_RULE constexpr int patch_of(int x, int y) {
    return y / patch_side * patches_per_row + x / patch_side;
}

/// The fit of a square of `side` sites, which starts at `corner` in one of the lattice's cells.
DARTFIELD_RULE Fit fit_of_square(const Task& task, std::array<std::int64_t, 2> cell, Offset corner,
                                 int side) {
    const Lattice& lattice = task.lattice;
    Rect rect{};
    for (int axis = 0; axis < 2; ++axis) {
        const LatticeAxis& along = lattice.axes[axis];
        const std::int64_t first = lattice.wrapped(axis, cell[axis]) * sites_per_cell +
                                   (axis == 0 ? offset_x(corner) : offset_y(corner));
        Range<std::int64_t> sites{first, first + side};
        const bool crosses_seam = sites.end > along.cells.end * sites_per_cell;
        if (lattice.boundary == Boundary::periodic && crosses_seam) return Fit::straddles;
        if (lattice.boundary != Boundary::open) sites = sites.within(along.sites);
        if (sites.size() == 0) return Fit::outside;
        rect.low[axis] = delivered(along.coordinate<double>(sites.begin), lattice.precision);
        rect.high[axis] = delivered(along.coordinate<double>(sites.end - 1), lattice.precision);
    }
    return task.region->fit(rect);
}

/// The same in the cell at (`x`, `y`) of a tile.
DARTFIELD_RULE Fit fit_in_tile(const Task& task, const Tile& tile, int x, int y, Offset corner,
                               int side) {
    return fit_of_square(task, {tile.columns.first_cell + x, tile.rows.first_cell + y}, corner,
                         side);
}

/// Patches beyond the tile get `Fit::outside`.
DARTFIELD_RULE Fit fit_of_patch(const Task& task, const Tile& tile, int patch) {
    const int x = patch % patches_per_row * patch_side;
    const int y = patch / patches_per_row * patch_side;
    if (x >= tile.columns.size || y >= tile.rows.size) return Fit::outside;
    return fit_in_tile(task, tile, x, y, 0, patch_side * sites_per_cell);
}

DARTFIELD_RULE int patch_count(const Tile& tile) {
    return divide_up(tile.columns.size, patch_side) * divide_up(tile.rows.size, patch_side);
}

}  // namespace dartfield::detail
