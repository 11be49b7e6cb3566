// How the CPU's tile solver keeps to a region.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "sampler/cpu/sieve.hpp"
#include "sampler/cpu/workspace.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {

class TileRegion {
public:
    TileRegion(const Task& task, const Tile& tile, Workspace& workspace)
        : task_(task),
          tile_(tile),
          fits_(task, workspace.patch_fits.data(), workspace.detail),
          flags_(workspace.chunk.flags) {}

    /// Finds the fits of patches and cells, draws the obstacles, and returns the whole tile's fit.
    [[gnu::noinline, gnu::flatten]] Fit survey(OpenMask* masks) const {
        const auto set_mask = [masks](int x, int y, OpenMask mask) {
            masks[make_cell(x, y)] = mask;
        };
        int inside = 0;
        int outside = 0;
        for (int y = 0; y < tile_.rows.size; y += patch_side) {
            for (int x = 0; x < tile_.columns.size; x += patch_side) {
                const Fit fit = survey_patch(task_, tile_, patch_of(x, y), fits_.touched, set_mask);
                fits_.patches[patch_of(x, y)] = fit;
                if (fit == Fit::straddles) survey_cells(x, y, patch_side);
                inside += fit == Fit::inside;
                outside += fit == Fit::outside;
            }
        }
        if (outside == patch_count(tile_)) return Fit::outside;
        return inside == patch_count(tile_) && !task_.has_obstacles ? Fit::inside : Fit::straddles;
    }

    /// Returns how many are left.
    [[gnu::noinline]] int drop_outside_cells(Pixel* cells, int count) const {
        const TileFits fits = fits_;
        for (int index = 0; index < count; ++index) {
            flags_[index] = fits.shape_fit(cell_x(cells[index].cell()),
                                           cell_y(cells[index].cell())) != Fit::outside;
        }
        return static_cast<int>(pack_flagged(cells, flags_, count, cells) - cells);
    }

    /// For darts, or pixels of `side` sites.
    template <typename Item>
    [[gnu::noinline, gnu::flatten]] void drop_outside(List<Item>& list, int side) const {
        const TileFits fits = fits_;
        sieve(list, flags_, [&, &flags = flags_](const Item* items, int count) {
            for (int index = 0; index < count; ++index) {
                const Cell cell = items[index].cell();
                flags[index] = static_cast<std::uint32_t>(
                    fits.known_fit(cell_x(cell), cell_y(cell), items[index].offset(), side));
            }
            // The few that are in doubt are picked out by their bits, since no branch could foresee
            // them.
            static_assert(static_cast<int>(Fit::straddles) == 1 &&
                          static_cast<int>(Fit::inside) == 2);
            for (int first = 0; first < count; first += 64) {
                for (std::uint64_t left = flagged_of(&flags[first], count - first, 0); left != 0;
                     left &= left - 1) {
                    const Item item = items[first + std::countr_zero(left)];
                    const int x = cell_x(item.cell());
                    const int y = cell_y(item.cell());
                    flags[first + std::countr_zero(left)] = static_cast<std::uint32_t>(ask(
                        x, y, item.offset(), side, fits.doubts_about(x, y, item.offset(), side)));
                }
            }
            for_each_lane(count, [&](int index) { flags[index] = flags[index] != 0; });
        });
    }

private:
    /// Quarters a square of cells that straddles the region's shape.
    [[gnu::noinline]] void survey_cells(int left, int bottom, int side) const {
        const int half = side / 2;
        for (int quarter = 0; quarter < 4; ++quarter) {
            const int x = left + quarter % 2 * half;
            const int y = bottom + quarter / 2 * half;
            const Fit fit = ask(x, y, 0, half * sites_per_cell, {true, false});
            if (fit == Fit::straddles && half > 1) {
                survey_cells(x, y, half);
                continue;
            }
            for (int cell = 0; cell < half * half; ++cell)
                fits_.cell(x + cell % half, y + cell / half) = fit;
        }
    }

    [[nodiscard, gnu::noinline, gnu::flatten]] Fit ask(int x, int y, Offset corner, int side,
                                                       Doubts doubts) const {
        return fit_of_square(task_, tile_, x, y, corner, side, doubts);
    }

    const Task& task_;
    const Tile& tile_;
    TileFits fits_;
    Flags& flags_;
};

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
