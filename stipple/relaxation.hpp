// Moves sampled dots until they are even, and all on ink.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "stipple/ink_grid.hpp"
#include "stipple/neighbours.hpp"
#include "stipple/strips.hpp"

namespace dartfield::detail {

struct RelaxationPlan {
    /// No move brings two dots closer than this.
    double radius;
    /// The side of the square that a dot has to itself: at full ink, and at the picture's darkest.
    double full_spacing;
    double least_spacing;
    /// Places are rounded before they are judged, so that the promises hold as delivered.
    bool is_float32;
};

/// Dots move one at a time, each seeing the moves before it. Threads take bands that are too far
/// apart to see each other, so the result does not depend on how many there are.
class Relaxation {
public:
    Relaxation(const Team& team, const Ink& ink, const InkGrid& grid, const RelaxationPlan& plan,
               std::span<const Point2<double>> dots, std::span<const Point2<double>> fixed);

    /// Takes each dot a step toward where the blurred dots best match the blurred ink.
    void relax();

    /// A texel of the grid may be partly blank. This takes each dot that is not on ink to the
    /// nearest ink that has room. One that finds none is dropped if `may_drop`, and else takes the
    /// most room that there is. Returns the radius that the dots then keep.
    double land(bool may_drop);

    /// In their first order, without those that were dropped.
    [[nodiscard]] std::vector<Point2<double>> dots();

private:
    struct Dot {
        Point2<double> place;
        /// Of its kernel, in least spacings.
        float width;
        /// Fixed points come after the dots.
        std::uint32_t index;
    };

    [[nodiscard]] std::vector<Dot> enrol(std::span<const Point2<double>> dots,
                                         std::span<const Point2<double>> fixed) const;
    /// Calls `move(dot, neighbours)` for each dot. It may look `range` away.
    template <typename Move>
    void sweep(double range, const Move& move);
    void step(Dot& dot, Neighbours& neighbours) const;
    /// Calls `take(place)` with places on ink, from the nearest to `reach` away, until it agrees.
    template <typename Take>
    void seek_ink(Point2<double> from, double reach, const Take& take) const;
    /// A place on ink, in the probe that is so many columns and rows from that of `from`.
    [[nodiscard]] std::optional<Point2<double>> ink_in_probe(Point2<double> from,
                                                             std::array<int, 2> shift) const;
    [[nodiscard]] Point2<double> rounded(Point2<double> place) const;

    const Team* team_;
    const Ink* ink_;
    const InkGrid* grid_;
    RelaxationPlan plan_;
    std::size_t count_;
    Strips<Dot> strips_;
};

}  // namespace dartfield::detail
