// Finds where a region lies in its box, by halving from the top down. The cost follows what is
// found, however much empty box there is around it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

#include "sampler/maps/inspect.hpp"
#include "sampler/region/region.hpp"

namespace dartfield::detail {

/// A square of the survey, counted from the box's low corner.
struct Plot {
    std::int64_t x;
    std::int64_t y;
};

struct PlotGrid {
    /// All that is surveyed.
    Rect area;
    Point2<double> origin;
    std::array<double, 2> side;
    /// How far rounding may carry a point out of its plot.
    double slack;

    [[nodiscard]] DARTFIELD_RULE Point2<double> at(double x, double y) const {
        return {origin[0] + x * side[0], origin[1] + y * side[1]};
    }
    [[nodiscard]] DARTFIELD_RULE Rect rect(Plot plot) const {
        const auto x = static_cast<double>(plot.x);
        const auto y = static_cast<double>(plot.y);
        return {at(x, y), at(x + 1, y + 1)};
    }
    [[nodiscard]] PlotGrid scaled(double factor) const {
        return {area, origin, {factor * side[0], factor * side[1]}, slack};
    }
};

struct Survey {
    PlotGrid grid;
    /// Those that may hold some of the region's shape. Obstacles are left out.
    Array<Plot> plots;
};

/// Stops at the `finest` grid, or at the first with more than `enough` plots.
template <typename Executor>
Survey survey(Executor& executor, const Region& region, const PlotGrid& finest,
              std::size_t enough) {
    const double across = std::max((finest.area.high[0] - finest.origin[0]) / finest.side[0],
                                   (finest.area.high[1] - finest.origin[1]) / finest.side[1]);
    auto level = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(across)));
    Survey found{finest.scaled(std::ldexp(1.0, level)), {executor, 1}};
    set_all(executor, found.plots.data(), 1, Plot{0, 0});
    while (level > 0 && found.plots.size() > 0 && found.plots.size() <= enough) {
        // Every pass costs a GPU a wait, and large plots are slow to ask about.
        int halvings = 1;
        while (halvings < std::min(level, 6) && found.plots.size() << 2 * (halvings + 1) <=
                                                    std::min<std::size_t>(2 * enough, 1 << 14))
            ++halvings;
        level -= halvings;
        found.grid = found.grid.scaled(1.0 / (1 << halvings));
        const Array<Plot> children(executor, found.plots.size() << 2 * halvings);
        const Array<Index> met = select(
            executor, children.size(),
            [=, grid = found.grid, parents = found.plots.data(),
             out = children.data()] DARTFIELD_KERNEL(Index index) {
                const Plot parent = parents[index >> 2 * halvings];
                const Index last = (1U << halvings) - 1;
                out[index] = {parent.x << halvings | (index & last),
                              parent.y << halvings | (index >> halvings & last)};
                const Rect rect = grid.rect(out[index]).widened(grid.slack);
                return rect.meets(grid.area) &&
                       region.fit_shape(rect.within(grid.area)) != Fit::outside;
            },
            256);
        found.plots = gather(executor, children.data(), met);
    }
    return found;
}

/// The area of the region's shape, weighted by a map if there is one, as a share of a plot's.
template <typename Executor>
double weigh(Executor& executor, const Region& region, const Survey& found,
             const std::optional<Intensity>& map) {
    // A rank-1 lattice, which no edge along an axis lines up with.
    constexpr Index probes = 34;
    constexpr Index stride = 21;
    const auto total = executor.template sum<std::uint64_t>(
        found.plots.size() * probes,
        [=, grid = found.grid, plots = found.plots.data(), has_map = map.has_value(),
         intensity = map.value_or(Intensity{})] DARTFIELD_KERNEL(Index index) {
            const Rect whole = grid.rect(plots[index / probes]);
            const Rect rect = whole.within(grid.area);
            const Point2<double> probe{
                rect.low[0] + rect.side(0) * (index % probes + 0.5) / probes,
                rect.low[1] + rect.side(1) * (index % probes * stride % probes + 0.5) / probes};
            if (region.fit_shape(Rect::at(probe)) == Fit::outside) return std::uint64_t{0};
            const double share = rect.side(0) / grid.side[0] * (rect.side(1) / grid.side[1]);
            return in_steps(has_map ? share * intensity.of(intensity.texels.at(probe)) : share);
        },
        16);
    return static_cast<double>(total) * intensity_step / probes;
}

}  // namespace dartfield::detail
