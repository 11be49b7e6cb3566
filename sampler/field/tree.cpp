#include "sampler/field/tree.hpp"

#include <cmath>

#include "dartfield/error.hpp"
#include "sampler/text.hpp"

namespace dartfield::detail {
namespace {

/// The tree starts from about this many nodes, unless the radii are too large for that.
constexpr double most_top_nodes = 4096;
/// Differences of corners, a period away, must fit an int.
constexpr double most_nodes_across = 0x1p29;

/// The first and the last number of the output type in a half-open range.
std::array<double, 2> deliverable(double low, double high, Precision precision) {
    return with_real(precision, [=]<Coordinate Real>(Real) {
        auto first = static_cast<Real>(low);
        auto last = static_cast<Real>(high);
        if (first < low) first = std::nextafter(first, static_cast<Real>(HUGE_VAL));
        if (last >= high) last = std::nextafter(last, static_cast<Real>(-HUGE_VAL));
        return std::array<double, 2>{first, last};
    });
}

}  // namespace

TreeGrid plan_tree(const Box2& box, const Lattice& lattice, double unit, float most_size) {
    const std::array sides{box.high[0] - box.low[0], box.high[1] - box.low[1]};
    const double longest = std::max(sides[0], sides[1]);
    // A little under the most that is allowed, so that rounding never takes a leaf past it.
    const double finest = (leaf_span - 0x1p-7 / 3) * unit;
    if (longest > 0.25 * most_nodes_across * finest) {
        throw InvalidRequest("the box is " + rough_text(longest / unit) +
                             " times the map's least radius across: keep that under 5e+08");
    }
    TreeGrid grid{};
    grid.precision = lattice.precision;
    grid.is_periodic = lattice.boundary == Boundary::periodic;
    grid.allowance = static_cast<float>(0.5 * lattice.inflation / unit);

    // The neighbours of a top node must be the eight around it.
    double top = std::max(1.05 * unit * most_size,
                          std::sqrt(sides[0]) * std::sqrt(sides[1] / most_top_nodes));
    if (grid.is_periodic) {
        top = std::min({std::max(top, 0.6 * finest), sides[0], sides[1]});
        if (longest / top > max_nodes) {
            throw InvalidRequest("a periodic box with a map is " + rough_text(longest / top) +
                                 " times as long as it is wide: keep that under 6e+07");
        }
    } else {
        top = std::min(std::max(top, longest / most_top_nodes), longest);
    }
    const auto level_for = [&](double side) {
        int level = 0;
        while (std::ldexp(finest, level) < side) ++level;
        return level;
    };
    // Square nodes overhang a hard box. A period is cut into whole ones, as nearly square as can
    // be.
    const auto periodic_side = [&](int axis) {
        return sides[axis] / std::floor(sides[axis] / top);
    };
    grid.top_level =
        level_for(grid.is_periodic ? std::max(periodic_side(0), periodic_side(1)) : top);
    for (int axis = 0; axis < 2; ++axis) {
        grid.finest[axis] =
            grid.is_periodic ? std::ldexp(periodic_side(axis), -grid.top_level) : finest;
        grid.finest_span[axis] = static_cast<float>(grid.finest[axis] / unit);
        grid.top_counts[axis] = static_cast<int>(
            grid.is_periodic
                ? std::floor(sides[axis] / top)
                : std::max(std::ceil(sides[axis] / std::ldexp(finest, grid.top_level)), 1.0));
        const auto [first, last] = deliverable(box.low[axis], box.high[axis], grid.precision);
        grid.box.low[axis] = first;
        grid.box.high[axis] = last;
        // Sites stay off the borders of texels, where the caller's arithmetic might differ from
        // ours.
        grid.origin[axis] = first + std::min(1.3e-5 * unit, 0.3 * (last - first));
    }
    return grid;
}

}  // namespace dartfield::detail
