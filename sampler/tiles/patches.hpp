// How a tile's cells and pixels lie in the region.
//
// A tile asks first about patches of cells. Most lie wholly in or out of the region's shape, and
// the obstacles are drawn into them once. It asks about the cells of the other patches. Only the
// darts and pixels that are near an edge are then put to the region one by one.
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
};

/// The fit of a dart or a pixel, but that one which only touches an obstacle counts as inside.
DARTFIELD_RULE Fit fit_of_square(const Task& task, const Tile& tile, int x, int y, Offset corner,
                                 int side, Doubts doubts) {
    const Square square = Square::in_tile(task.lattice, tile, x, y, corner, side);
    if (square.fit != Fit::inside) return square.fit;
    if (doubts.of_obstacles && task.region->obstacles.cover(square.rect, 1)) return Fit::outside;
    return doubts.of_shape ? task.region->fit_shape(square.rect) : Fit::inside;
}

/// What a tile has found out about the region, besides the fits of its patches.
struct TileDetail {
    /// Only of cells whose patch straddles the region's shape.
    std::array<Fit, std::size_t{max_patches} * patch_side * patch_side> cell_fits;
    /// Only where there are obstacles.
    std::array<PatchBits, max_patches> touched;
};

/// A view of all that.
struct TileFits {
    Fit* patches;
    Fit* cells;
    /// Null if there are no obstacles.
    PatchBits* touched;

    DARTFIELD_RULE TileFits(const Task& task, Fit* patch_fits, TileDetail& detail)
        : patches(patch_fits),
          cells(detail.cell_fits.data()),
          touched(task.has_obstacles ? detail.touched.data() : nullptr) {}

    [[nodiscard]] DARTFIELD_RULE Fit& cell(int x, int y) const {
        return cells[y * (patches_per_row * patch_side) + x];
    }

    /// Of a cell in the region's shape.
    [[nodiscard]] DARTFIELD_RULE Fit shape_fit(int x, int y) const {
        const Fit* const patch = &patches[patch_of(x, y)];
        return *(*patch == Fit::straddles ? &cell(x, y) : patch);
    }

    /// For a square of `side` sites. Obstacles leave those as large as a mask's pixels to the
    /// masks.
    [[nodiscard]] DARTFIELD_RULE Doubts doubts_about(int x, int y, Offset corner, int side) const {
        return {shape_fit(x, y) == Fit::straddles, touched != nullptr &&
                                                       side < PatchBits::pixel_side &&
                                                       touched[patch_of(x, y)].has(x, y, corner)};
    }

    /// `straddles` if the region must be asked.
    [[nodiscard]] DARTFIELD_RULE Fit known_fit(int x, int y, Offset corner, int side) const {
        const Fit fit = shape_fit(x, y);
        if (touched == nullptr || fit == Fit::outside) return fit;
        return doubts_about(x, y, corner, side).of_obstacles ? Fit::straddles : fit;
    }
};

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
