// How much a radius must grow so that points are still spaced once they have been rounded.
#pragma once

#include <string>

#include "sampler/pattern/lattice.hpp"

namespace dartfield::detail {

/// How much rounding can change the difference of two coordinates up to `magnitude`. Each moves by
/// at most half a step of the output type, after the few roundings of the float64 arithmetic.
[[nodiscard]] double coordinate_error(double magnitude, Boundary boundary, Precision precision);

struct Rounding {
    /// How much nearer it can bring two points.
    double bound;
    /// The largest absolute coordinate.
    double magnitude;
};

/// What must be added to the radius. Throws `InvalidRequest` if that is too much of it.
[[nodiscard]] double inflation(Rounding rounding, double radius, Boundary boundary,
                               Precision precision);

/// Throws `InvalidRequest`: the type "is too coarse" `problem`.
[[noreturn]] void refuse_precision(const std::string& problem, Precision precision);

/// Throws `InvalidRequest` unless float64 can divide an inflated radius into sites.
void check_scale(double inflated, double radius);

/// Throws `InvalidRequest` if a point of this radius would conflict with its own image.
void check_period(double period, double radius);

}  // namespace dartfield::detail
