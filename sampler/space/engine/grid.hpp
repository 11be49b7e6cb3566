// The cells that bins are made of, and how places in them become coordinates.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sampler/pattern/lattice.hpp"
#include "sampler/space/engine/vectors.hpp"

namespace dartfield::detail::space {

/// A cube of 2^level cells an axis, less any that are past the end of the grid.
struct alignas(16) BinId {
    std::array<int, 3> at;
    int level;

    DARTFIELD_RULE friend bool operator==(const BinId& a, const BinId& b) {
        return ((a.at[0] ^ b.at[0]) | (a.at[1] ^ b.at[1]) | (a.at[2] ^ b.at[2]) |
                (a.level ^ b.level)) == 0;
    }
};

inline constexpr int max_grid_level = 30;

/// Every halving of the last pixel halves the packing that is lost to holes under its size.
inline constexpr int last_space_round = 13;

struct GridAxis {
    double origin = 0;
    /// The distance between the sites of a cell.
    double pitch = 0;
    /// The number of the first cell, counted from the origin. It is 0 unless the box is open.
    std::int64_t first = 0;
    int cells = 1;
    /// The first and last numbers of the output type that points may have.
    double least = -HUGE_VAL;
    double most = HUGE_VAL;
    double period = HUGE_VAL;
    /// Of a cell, in units.
    double side = 0;
    /// A box that is much thinner than a cell takes only the first sites of a wider one, a power of
    /// two of them, so that pixels stay about cubic. The darts of wider pixels are folded onto
    /// those.
    int sites = sites_per_cell;
};

struct Grid {
    std::array<GridAxis, 3> axes;
    /// What the engine's floats are multiples of: the least radius, plus a bound on all rounding.
    double unit = 0;
    Precision precision = Precision::float64;
    bool is_periodic = false;

    [[nodiscard]] DARTFIELD_RULE Range<int> cells_of(const BinId& id, int axis) const {
        const int begin = id.at[axis] << id.level;
        return {begin, std::min(begin + (1 << id.level), axes[axis].cells)};
    }

    [[nodiscard]] DARTFIELD_RULE double cell_count() const {
        return static_cast<double>(axes[0].cells) * axes[1].cells * axes[2].cells;
    }

    /// Of a bin's site, before it is rounded to the output type.
    [[nodiscard]] DARTFIELD_RULE double exact(const BinId& id, int axis, int site) const {
        const GridAxis& along = axes[axis];
        const Range<int> cells = cells_of(id, axis);
        const std::int64_t sites =
            (along.first + cells.begin) * sites_per_cell + std::int64_t{site} * cells.size();
        return along.origin + static_cast<double>(sites) * along.pitch;
    }

    [[nodiscard]] DARTFIELD_RULE Vector corner(const BinId& id) const {
        return {exact(id, 0, 0), exact(id, 1, 0), exact(id, 2, 0)};
    }

    /// The nearest coordinate that a point may have.
    [[nodiscard]] DARTFIELD_RULE double rounded(int axis, double coordinate) const {
        return std::min(std::max(delivered(coordinate, precision), axes[axis].least),
                        axes[axis].most);
    }

    [[nodiscard]] DARTFIELD_RULE Block rounded(Block block) const {
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            block.low[axis] = rounded(axis, block.low[axis]);
            block.high[axis] = rounded(axis, block.high[axis]);
        }
        return block;
    }

    /// The bin that holds a place, or else the nearest.
    [[nodiscard]] DARTFIELD_RULE BinId bin_at(Vector place, int level) const {
        BinId id{{}, level};
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const GridAxis& along = axes[axis];
            const double cell = (place[axis] - along.origin) / (along.pitch * sites_per_cell) -
                                static_cast<double>(along.first);
            id.at[axis] =
                static_cast<int>(cell > 0 ? std::min(cell, along.cells - 1.0) : 0) >> level;
        }
        return id;
    }

    /// The one bin that holds every cell.
    [[nodiscard]] DARTFIELD_RULE BinId whole() const {
        BinId id{{0, 0, 0}, 0};
        while (1 << id.level < std::max({axes[0].cells, axes[1].cells, axes[2].cells})) ++id.level;
        return id;
    }

    [[nodiscard]] DARTFIELD_RULE Block bounds(const BinId& id) const {
        return {corner(id),
                {exact(id, 0, axes[0].sites), exact(id, 1, axes[1].sites),
                 exact(id, 2, axes[2].sites)}};
    }
};

struct GridRequest {
    Box3 box;
    Boundary boundary;
    Precision precision;
    /// The least distance between points.
    double radius;
    /// The least side of a cell that has neighbours, in units.
    double cell_side;
};

/// Cells that fill a valid box exactly, or that cover an open one and its margin. Throws
/// `InvalidRequest` where the output type is too coarse, a period is under the radius, or an axis
/// would have too many cells.
[[nodiscard]] Grid fill_box(const GridRequest& request);

/// Cubic cells that cover a closed box, which may be flat. They keep no point in it. Throws alike.
[[nodiscard]] Grid cover_box(const GridRequest& request);

}  // namespace dartfield::detail::space
