// The part of a box that a solid and a mask leave. The engine's steps know nothing of it: after
// them, darts and pixels along its edge are judged one by one.
#pragma once

#include <algorithm>
#include <optional>

#include "sampler/space/domains/cubes.hpp"
#include "sampler/space/domains/slab.hpp"
#include "sampler/space/domains/voxels.hpp"

namespace dartfield::detail::space {

/// It judges coordinates as they are delivered.
struct Region {
    /// About a site, in units.
    static constexpr double sliver = 1.5e-4;

    Interior interior;
    Voxels mask;

    [[nodiscard]] DARTFIELD_RULE bool is_whole() const {
        return !interior.exists() && !mask.exist();
    }

    /// Of all the sites of a pixel.
    [[nodiscard]] DARTFIELD_RULE Fit fit(const Grid& grid, const BinId& id, Pixel pixel, int side,
                                         const Slab& slab) const {
        constexpr int half_site = sites_per_cell >> (last_space_round + 1);
        const Block block{place_of(grid, id, child_of(pixel, 7, half_site)),
                          place_of(grid, id, child_of(pixel, 7, side - half_site))};
        const Fit found = fit(block, slab);
        // Wider pixels are too few to be worth the search.
        const bool may_be_squeezed = found == Fit::straddles && side <= sites_per_cell / 16 &&
                                     interior.exists() && !slab.fit(block);
        return may_be_squeezed && interior.is_squeezed(block, sliver * grid.unit) ? Fit::outside
                                                                                  : found;
    }

    [[nodiscard]] DARTFIELD_RULE Fit fit(const Block& block, const Slab& slab = {}) const {
        Fit found = Fit::inside;
        if (mask.exist()) {
            const ValueRange range = mask.range_in(block);
            if (range.most == 0) return Fit::outside;
            if (range.least == 0) found = Fit::straddles;
        }
        if (!interior.exists()) return found;
        const std::optional<Fit> quick = slab.fit(block);
        return std::min(found, quick ? *quick : interior.fit(block));
    }
};

/// A slab for each bin whose root straddles the edge of a solid.
struct Slabs {
    const Index* numbers = nullptr;
    const Slab* slabs = nullptr;

    DARTFIELD_RULE Slab operator[](Index bin) const {
        return slabs != nullptr ? slabs[numbers[bin]] : Slab{};
    }
};

struct SlabStorage {
    Array<Index> numbers;
    Array<Slab> slabs;

    [[nodiscard]] Slabs view() const { return {numbers.data(), slabs.data()}; }
};

template <typename Executor>
SlabStorage make_slabs(Executor& executor, const Interior& interior, const Bins& bins,
                       const EmptyListStorage& roots) {
    if (!interior.exists()) return {};
    const EmptyList list = roots.view();
    const Array<Index> edge = select(executor, roots.bins.size(), [=] DARTFIELD_KERNEL(Index root) {
        return (list.pixels[root] & straddles_flag) != 0;
    });
    SlabStorage storage{{executor, bins.count}, {executor, edge.size()}};
    executor.for_each(
        edge.size(),
        [=, edge = edge.data(), numbers = storage.numbers.data(),
         slabs = storage.slabs.data()] DARTFIELD_KERNEL(Index index) {
            const Index bin = list.bins[edge[index]].bin;
            numbers[bin] = index;
            slabs[index] =
                Slab::within(bins.grid.rounded(bins.grid.bounds(bins.id(bin))), interior);
        },
        1024);
    return storage;
}

/// Names the first bin that has its share of the pixels.
template <typename Executor>
void refuse_sheet(Executor& executor, const SpaceRound& state, const Totals& totals) {
    const auto crowded = executor.template sum<FirstFault>(
        totals.bins, [=, open = state.children.bins] DARTFIELD_KERNEL(Index number) {
            return FirstFault::unless(open[number].pixel_count < totals.pixels / totals.bins,
                                      open[number].bin);
        });
    const Bins& bins = state.bins;
    const BinId id =
        bins.is_dense() ? bins.id(crowded.index) : fetch(executor, bins.ids + crowded.index);
    throw InvalidRequest("near " + point_text(bins.grid.bounds(id).centre()) +
                         " the solid is under a 10,000th of the radius thick: remove faces that "
                         "lie back to back");
}

/// Banishes the darts that are outside a region, and notes which pixels no longer straddle its
/// edge.
template <typename Executor>
void trim_to(Executor& executor, const Region& region, Slabs slabs, const SpaceRound& state,
             const Totals& totals) {
    // A sheet that has two faces and nothing between them would be split until memory ran out.
    if (totals.pixels > 4096 * totals.bins + (1 << 20)) refuse_sheet(executor, state, totals);
    const Bins bins = state.bins;
    executor.for_each(
        totals.darts,
        [=, sites = state.darts.sites, dart_bins = state.dart_bins,
         balls = state.darts.balls] DARTFIELD_KERNEL(Index dart) {
            if ((sites[dart] & straddles_flag) == 0) return;
            const Vector place = place_of(bins.grid, bins.id(dart_bins[dart]), sites[dart]);
            if (region.fit(Block::at(place), slabs[dart_bins[dart]]) != Fit::inside)
                balls[dart].x = far_away;
        },
        64);
    // The roots were judged as they were found.
    if (state.round.index() == 0 || state.round.is_last()) return;

    const Array<Index> pixel_bins(executor, totals.pixels);
    executor.for_each(
        totals.bins,
        [open = state.children.bins, out = pixel_bins.data()] DARTFIELD_KERNEL(Index number) {
            const OpenBin own = open[number];
            for (Index pixel = 0; pixel < own.pixel_count; ++pixel)
                out[own.first_pixel + pixel] = own.bin;
        },
        8);
    executor.for_each(
        totals.pixels,
        [=, pixels = state.children.pixels, owners = pixel_bins.data(),
         side = state.round.pixel_side()] DARTFIELD_KERNEL(Index index) {
            const Pixel pixel = pixels[index];
            if ((pixel & straddles_flag) == 0) return;
            const Fit fit =
                region.fit(bins.grid, bins.id(owners[index]), pixel, side, slabs[owners[index]]);
            if (fit != Fit::straddles)
                pixels[index] = pixel ^ (fit == Fit::inside ? straddles_flag : outside_flag);
        },
        64);
}

}  // namespace dartfield::detail::space
