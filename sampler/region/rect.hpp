// What a region is asked, and what it answers.
#pragma once

#include <algorithm>
#include <cstdint>

#include "dartfield/request.hpp"
#include "sampler/pattern/rule.hpp"

namespace dartfield::detail {

/// A closed rectangle in the coordinates as delivered. It may be a single point.
struct Rect {
    Point2<double> low;
    Point2<double> high;

    DARTFIELD_RULE static Rect at(Point2<double> point) { return {point, point}; }

    [[nodiscard]] DARTFIELD_RULE Point2<double> centre() const {
        return {low[0] + 0.5 * (high[0] - low[0]), low[1] + 0.5 * (high[1] - low[1])};
    }
    [[nodiscard]] DARTFIELD_RULE double side(int axis) const { return high[axis] - low[axis]; }

    [[nodiscard]] DARTFIELD_RULE Rect widened(double margin) const {
        return {{low[0] - margin, low[1] - margin}, {high[0] + margin, high[1] + margin}};
    }
    [[nodiscard]] DARTFIELD_RULE Rect joined(const Rect& other) const {
        return {{std::min(low[0], other.low[0]), std::min(low[1], other.low[1])},
                {std::max(high[0], other.high[0]), std::max(high[1], other.high[1])}};
    }
    [[nodiscard]] DARTFIELD_RULE bool meets(const Rect& other) const {
        return (low[0] <= other.high[0]) & (other.low[0] <= high[0]) & (low[1] <= other.high[1]) &
               (other.low[1] <= high[1]);
    }
    [[nodiscard]] DARTFIELD_RULE bool holds(const Rect& other) const {
        return (low[0] <= other.low[0]) & (other.high[0] <= high[0]) & (low[1] <= other.low[1]) &
               (other.high[1] <= high[1]);
    }
    [[nodiscard]] DARTFIELD_RULE Point2<double> nearest_to(Point2<double> point) const {
        return {std::min(std::max(point[0], low[0]), high[0]),
                std::min(std::max(point[1], low[1]), high[1])};
    }
    [[nodiscard]] DARTFIELD_RULE Rect within(const Rect& bounds) const {
        return {bounds.nearest_to(low), bounds.nearest_to(high)};
    }
};

/// How a rectangle lies in a region. `straddles` is always a safe answer, but is never the answer
/// for a single point. The fit in an intersection of regions is the least of their fits.
enum class Fit : std::uint8_t { outside, straddles, inside };

}  // namespace dartfield::detail
