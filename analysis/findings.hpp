// What the checker has found so far.
#pragma once

#include <algorithm>
#include <cstdint>

#include "analysis/geometry.hpp"

namespace dartfield::analysis {

template <std::size_t D>
struct Gap {
    /// The distance from `place` to `point`, which is the nearest to it.
    double size = 0;
    Vec<D> place{};
    Vec<D> point{};

    /// The size that a gap must exceed to matter. The slack spares a lattice, whose gaps differ
    /// only by rounding, from having every one of them worked out.
    [[nodiscard]] double size_to_beat() const { return size * (1 + 1e-9); }
};

template <std::size_t D>
struct Findings {
    std::uint64_t outside = 0;
    std::uint64_t too_close = 0;
    double min_distance = infinity;
    Gap<D> gap{};

    /// Takes the distance from one point to its nearest neighbour.
    void add_spacing(double distance, double radius) {
        too_close += distance < radius;
        min_distance = std::min(min_distance, distance);
    }

    void add(const Findings& other) {
        outside += other.outside;
        too_close += other.too_close;
        min_distance = std::min(min_distance, other.min_distance);
        if (other.gap.size > gap.size) gap = other.gap;
    }
};

}  // namespace dartfield::analysis
