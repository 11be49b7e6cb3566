// The handle that owns points in host memory.
#pragma once

#include <variant>

#include "dartfield/points.hpp"

struct dartfield_points {  // NOLINT(readability-identifier-naming): the C header names it.
    std::variant<dartfield::Points<double>, dartfield::Points<float>, dartfield::Points<double, 3>,
                 dartfield::Points<float, 3>>
        points;
};
