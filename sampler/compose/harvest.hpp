// Turns the points of a solved tree into a layer, less those that a density map thins out.
#pragma once

#include <cmath>
#include <cstdint>

#include "sampler/compose/layer.hpp"
#include "sampler/field/density_blocks.hpp"
#include "sampler/field/leaf.hpp"
#include "sampler/field/solve.hpp"

namespace dartfield::detail {

/// A point of a solved tree, and whether it is kept.
struct Crop {
    Terrain terrain;
    const Node* nodes;
    const Offset* offsets;
    /// One of these is set. A spacing map's points are all kept.
    Grading grading;
    Texels spacing;
    std::uint64_t seed;

    [[nodiscard]] DARTFIELD_RULE bool is_thinned() const { return terrain.field.is_graded; }

    struct Point {
        Point2<double> place;
        float size;
    };

    [[nodiscard]] DARTFIELD_RULE LeafFrame frame_of(Index leaf) const {
        return LeafFrame::of(terrain.grid, terrain.field, seed, nodes, leaf);
    }

    [[nodiscard]] DARTFIELD_RULE Point point(const LeafFrame& leaf, int slot) const {
        const Offset* const site = offsets + (leaf.index * leaf_slots + slot);
        return {terrain.grid.place(leaf.node, *site),
                leaf.sizes_at<OneLane>(terrain.grid, terrain.field, site, 1)};
    }

    /// A bit for each slot of the leaf whose point is kept.
    [[nodiscard]] DARTFIELD_RULE Index kept_slots(Index leaf) const {
        const int count = nodes[leaf].point_count;
        if (!is_thinned()) return (1U << count) - 1;
        const LeafFrame frame = frame_of(leaf);
        Index kept = 0;
        for (int slot = 0; slot < count; ++slot) {
            const auto [place, size] = point(frame, slot);
            const auto lot = static_cast<int>(
                mix(~frame.key + offsets[leaf * leaf_slots + slot] * golden_step) >> 34);
            // A chance that only rounding has taken under 1 keeps every point.
            kept |= Index{lot * (0x1p-30 - 0x1p-48) < grading.chance(place, size)} << slot;
        }
        return kept;
    }
};

/// Fills a layer whose radius and least distance are set, leaf by leaf. `unit` is what the crop's
/// sizes are multiples of.
template <typename Executor>
void harvest(Executor& executor, const Crop& crop, const LeafPoints& solved, double unit,
             bool needs_radii, bool needs_spacings, Layer& layer) {
    const std::size_t leaves = solved.offsets.size() / leaf_slots;
    const Array<Index> kept_slots(executor, leaves);
    const Tally kept = tally(
        executor, leaves,
        [=, slots = kept_slots.data()] DARTFIELD_KERNEL(Index leaf) {
            slots[leaf] = crop.kept_slots(leaf);
            return count_bits(slots[leaf]);
        },
        64);
    layer.count = kept.total;
    layer.point_storage = {executor, layer.count * point_bytes(layer.precision)};
    if (needs_radii) layer.radius_storage = {executor, layer.count * real_bytes(layer.precision)};
    if (needs_spacings) layer.spacings = {executor, layer.count};
    if (solved.arrivals.data() != nullptr) layer.arrivals = {executor, layer.count};

    executor.for_each(
        leaves,
        [=, slots = kept_slots.data(), starts = kept.starts.data(), times = solved.arrivals.data(),
         points = layer.points(), radii = layer.radii(), spacings = layer.spacings.data(),
         arrivals = layer.arrivals.data(), radius = layer.radius,
         scale = unit / layer.least_distance] DARTFIELD_KERNEL(Index leaf) {
            const LeafFrame frame = crop.frame_of(leaf);
            std::uint64_t next = starts[leaf];
            for (Index left = slots[leaf]; left != 0; left &= left - 1, ++next) {
                const auto [point, size] = crop.point(frame, lowest_bit(left));
                points.set_point(next, point);
                if (needs_radii)
                    radii.set(next,
                              crop.is_thinned() ? size * unit : crop.spacing.at(point) * radius);
                if (needs_spacings) {
                    spacings[next] = static_cast<float>(
                        crop.is_thinned() ? size / sqrt(crop.grading.chance(point, size))
                                          : size * scale);
                }
                if (times != nullptr) arrivals[next] = times[leaf * leaf_slots + lowest_bit(left)];
            }
        },
        64);
}

}  // namespace dartfield::detail
