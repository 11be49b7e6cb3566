// How a tile's cells and pixels lie in the region.
//
// A tile asks first about patches of cells. Most lie wholly in or out of the region's shape, and
// the obstacles are drawn into them once. Only the darts and pixels that are near an edge of either
// are put to the region one by one.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "sampler/region/region.hpp"
#include "sampler/tiles/coverage.hpp"
#include "sampler/tiles/tile.hpp"

namespace dartfield::detail {

/// In cells.
inline constexpr int patch_side = 8;
inline constexpr int patches_per_row = divide_up(max_tile_side, patch_side);
inline constexpr int max_patches = patches_per_row * patches_per_row;

DARTFIELD_RULE constexpr int patch_of(int x, int y) {
    return y / patch_side * patches_per_row + x / patch_side;
}

DARTFIELD_RULE int patch_count(const Tile& tile) {
    return divide_up(tile.columns.size, patch_side) * divide_up(tile.rows.size, patch_side);
}

/// A bit for each of a patch's pixels of `mask_round`, a word to a row.
struct PatchBits {
    static constexpr int side = patch_side << mask_round;
    /// Of those pixels, in sites.
    static constexpr int pixel_side = sites_per_cell >> mask_round;

    std::array<std::uint32_t, side> rows;

    /// Whether it has the pixel that holds a site of the tile's cell (`x`, `y`).
    [[nodiscard]] DARTFIELD_RULE bool has(int x, int y, Offset site) const {
        const int bit = mask_bit(site);
        return (rows[y % patch_side * 4 + bit / 4] >> (x % patch_side * 4 + bit % 4) & 1) != 0;
    }

    [[nodiscard]] DARTFIELD_RULE OpenMask mask_of(int x, int y) const {
        unsigned mask = 0;
        DARTFIELD_UNROLL
        for (int row = 0; row < 4; ++row) mask |= (rows[4 * y + row] >> 4 * x & 15) << 4 * row;
        return static_cast<OpenMask>(mask);
    }
};

/// A square of the lattice, in the box.
struct Square {
    /// Of its sites' delivered coordinates. It means nothing unless the fit is `inside`.
    Rect rect;
    /// `outside` if no site is in the box, and `straddles` if it lies across a periodic seam.
    Fit fit;

    /// It has `side` sites, and starts at `corner` in the cell (`x`, `y`) of a tile.
    DARTFIELD_RULE static Square in_tile(const Lattice& lattice, const Tile& tile, int x, int y,
                                         Offset corner, int side) {
        Square square{{}, Fit::inside};
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 2; ++axis) {
            const LatticeAxis& along = lattice.axes[axis];
            const std::int64_t cell =
                axis == 0 ? tile.columns.first_cell + x : tile.rows.first_cell + y;
            const std::int64_t first = lattice.wrapped(axis, cell) * sites_per_cell +
                                       (axis == 0 ? offset_x(corner) : offset_y(corner));
            Range<std::int64_t> sites{first, first + side};
            const bool crosses_seam = lattice.boundary == Boundary::periodic &&
                                      sites.end > along.cells.end * sites_per_cell;
            if (crosses_seam) return {{}, Fit::straddles};
            if (lattice.boundary != Boundary::open) sites = sites.within(along.sites);
            if (sites.size() == 0) square.fit = Fit::outside;
            square.rect.low[axis] =
                delivered(along.coordinate<double>(sites.begin), lattice.precision);
            square.rect.high[axis] =
                delivered(along.coordinate<double>(sites.end - 1), lattice.precision);
        }
        return square;
    }
};

/// What is still to be asked about a dart or a pixel.
struct Doubts {
    bool of_shape = true;
    bool of_obstacles = true;

    /// For one of `side` sites in a patch that is not outside. `touched` is null if there are no
    /// obstacles. Pixels as large as a mask's are left to the masks.
    DARTFIELD_RULE static Doubts about(Fit patch_fit, const PatchBits* touched, int x, int y,
                                       Offset corner, int side) {
        return {patch_fit == Fit::straddles, touched != nullptr && side < PatchBits::pixel_side &&
                                                 touched[patch_of(x, y)].has(x, y, corner)};
    }

    [[nodiscard]] DARTFIELD_RULE bool any() const { return of_shape | of_obstacles; }
};

/// Whether a dart is in the region, or a pixel may have a site that is.
DARTFIELD_RULE bool square_meets_region(const Task& task, const Tile& tile, int x, int y,
                                        Offset corner, int side, Doubts doubts) {
    const Square square = Square::in_tile(task.lattice, tile, x, y, corner, side);
    if (square.fit == Fit::outside) return false;
    if (doubts.of_obstacles && task.region->obstacles.cover(square.rect, 1)) return false;
    return !doubts.of_shape || task.region->fit_shape(square.rect) != Fit::outside;
}

/// Draws disks into a patch. A pixel is closed only if a disk surely covers it, and is touched if
/// one may reach it.
class DiskPainter {
public:
    /// The patch starts at the cell (`x`, `y`) of a tile, and lies across no seam.
    DARTFIELD_RULE DiskPainter(const Task& task, const Tile& tile, int x, int y)
        : unit_(task.region->obstacles.unit) {
        const Lattice& lattice = task.lattice;
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 2; ++axis) {
            const LatticeAxis& along = lattice.axes[axis];
            const std::int64_t cell =
                axis == 0 ? tile.columns.first_cell + x : tile.rows.first_cell + y;
            corner_[axis] = along.coordinate<double>(lattice.wrapped(axis, cell) * sites_per_cell);
            scale_[axis] = 1 / (along.pitch * PatchBits::pixel_side);
        }
        slack_ = lattice.inflation + lattice.axes[0].pitch;
    }

    DARTFIELD_RULE void paint(const Disk& disk, PatchBits& open, PatchBits& touched) const {
        const double x = (disk.centre[0] - corner_[0]) * scale_[0];
        const double y = (disk.centre[1] - corner_[1]) * scale_[1];
        const double outer = (disk.reach.at(1) * unit_ + slack_) * scale_[1];
        const double inner = std::max(outer - 2 * slack_ * scale_[1], 0.0);
        const double stretch = scale_[0] / scale_[1];
        const int end = clamped(y + outer + 1);
        for (int row = clamped(y - outer); row < end; ++row) {
            const double apart = fabs(row + 0.5 - y);
            const auto half_width = [&](double radius, double height) {
                return stretch * sqrt(std::max((radius - height) * (radius + height), 0.0));
            };
            const double wide = half_width(outer, std::max(apart - 0.5, 0.0));
            const double narrow = half_width(inner, apart + 0.5);
            touched.rows[row] |= span(x - wide, x + wide + 1);
            open.rows[row] &= ~span(x - narrow + 1, x + narrow);
        }
    }

private:
    DARTFIELD_RULE static int clamped(double pixels) {
        return static_cast<int>(std::min(std::max(pixels, 0.0), double{PatchBits::side}));
    }
    /// The bits from one number's whole part up to another's.
    DARTFIELD_RULE static std::uint32_t span(double begin, double end) {
        constexpr std::uint64_t all = UINT64_MAX;
        return static_cast<std::uint32_t>(all << clamped(begin) & ~(all << clamped(end)));
    }

    Point2<double> corner_;
    std::array<double, 2> scale_;
    double unit_;
    double slack_;
};

/// Returns a patch's fit in the region's shape, or `outside` if it is beyond the tile or under
/// obstacles. If there are any, it fills `touched` and calls `set_mask(x, y, mask)` for each cell.
template <typename SetMask>
DARTFIELD_RULE Fit survey_patch(const Task& task, const Tile& tile, int patch, PatchBits* touched,
                                SetMask set_mask) {
    const int left = patch % patches_per_row * patch_side;
    const int bottom = patch / patches_per_row * patch_side;
    if (left >= tile.columns.size || bottom >= tile.rows.size) return Fit::outside;
    const Square square =
        Square::in_tile(task.lattice, tile, left, bottom, 0, patch_side * sites_per_cell);
    const Fit fit = square.fit == Fit::inside ? task.region->fit_shape(square.rect) : square.fit;
    if (fit == Fit::outside || touched == nullptr) return fit;

    PatchBits open;
    PatchBits near;
    for (int row = 0; row < PatchBits::side; ++row) {
        open.rows[row] = UINT32_MAX;
        near.rows[row] = square.fit == Fit::inside ? 0 : UINT32_MAX;
    }
    int first_open_row = 0;
    if (square.fit == Fit::inside) {
        const DiskPainter painter(task, tile, left, bottom);
        task.region->obstacles.visit(square.rect, 1, [&](const Disk& disk) {
            painter.paint(disk, open, near);
            while (first_open_row < PatchBits::side && open.rows[first_open_row] == 0)
                ++first_open_row;
            return first_open_row == PatchBits::side;
        });
    }
    if (first_open_row == PatchBits::side) return Fit::outside;
    touched[patch] = near;
    for (int y = 0; y < std::min(tile.rows.size - bottom, int{patch_side}); ++y) {
        for (int x = 0; x < std::min(tile.columns.size - left, int{patch_side}); ++x)
            set_mask(left + x, bottom + y, open.mask_of(x, y));
    }
    return fit;
}

}  // namespace dartfield::detail
