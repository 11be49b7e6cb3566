// Places and boxes in the caller's coordinates.
#pragma once

#include <algorithm>
#include <cmath>

#include "dartfield/request.hpp"
#include "sampler/pattern/rule.hpp"

namespace dartfield::detail::space {

using Vector = Point3<double>;

DARTFIELD_RULE Vector operator+(Vector a, Vector b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
DARTFIELD_RULE Vector operator-(Vector a, Vector b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
DARTFIELD_RULE Vector operator*(double factor, Vector a) {
    return {factor * a[0], factor * a[1], factor * a[2]};
}

template <typename Real>
DARTFIELD_RULE Real dot(Point3<Real> a, Point3<Real> b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
template <typename Real>
DARTFIELD_RULE Point3<Real> cross(Point3<Real> a, Point3<Real> b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
DARTFIELD_RULE double length(Vector a) {
    return sqrt(dot(a, a));
}
DARTFIELD_RULE Point3<float> narrowed(Vector a) {
    return {static_cast<float>(a[0]), static_cast<float>(a[1]), static_cast<float>(a[2])};
}

/// A closed box. It may be a single point, and by default is empty.
struct Block {
    Vector low{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    Vector high{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};

    DARTFIELD_RULE static Block at(Vector point) { return {point, point}; }

    [[nodiscard]] DARTFIELD_RULE Vector sides() const { return high - low; }
    [[nodiscard]] DARTFIELD_RULE Vector centre() const { return low + 0.5 * sides(); }

    /// The largest absolute coordinate.
    [[nodiscard]] DARTFIELD_RULE double magnitude() const {
        return std::max({-low[0], high[0], -low[1], high[1], -low[2], high[2]});
    }

    /// Along one axis. It is negative where they overlap.
    [[nodiscard]] DARTFIELD_RULE double gap_to(const Block& other, int axis) const {
        return std::max(low[axis] - other.high[axis], other.low[axis] - high[axis]);
    }

    /// The smallest that holds both.
    DARTFIELD_RULE friend Block operator+(Block a, const Block& b) {
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            a.low[axis] = std::min(a.low[axis], b.low[axis]);
            a.high[axis] = std::max(a.high[axis], b.high[axis]);
        }
        return a;
    }
};

}  // namespace dartfield::detail::space
