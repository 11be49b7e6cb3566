// What the tests of markers measure them against.
#pragma once

#include "sampler/pattern/lattice.hpp"
#include "tests/sampler/subject.hpp"

namespace dartfield::test {

/// Whether a point conflicts with every site of a square that starts (`x`, `y`) from it.
inline bool covers(const detail::Metric& metric, int x, int y, int side) {
    const auto furthest = [side](int start) {
        return static_cast<float>(std::max(std::abs(start), std::abs(start + side - 1)));
    };
    return metric.clearance(furthest(x), furthest(y)) < 0;
}

inline detail::Metric random_metric(Random& random) {
    const Box2 box{.high = {random.scale_between(1.01, 100), random.scale_between(1.01, 100)}};
    const Boundary boundary = random.below(3) == 0 ? Boundary::hard : Boundary::periodic;
    return detail::make_lattice({.box = box, .boundary = boundary}, 1).metric;
}

}  // namespace dartfield::test
