// How a cloud's spacing varies with depth, measured in space from its points alone.
#pragma once

#include <vector>

#include "examples/stereo/surface.hpp"

namespace stereo {

/// The points between two depths, in metres, and medians over them.
struct Band {
    float from;
    float to;
    float nearest_neighbour;
    float points_per_square_metre;
};

/// The nearest, middle and farthest thirds of the points; none if they are too few to measure.
[[nodiscard]] std::vector<Band> measure_bands(std::vector<Point3> cloud);

}  // namespace stereo
