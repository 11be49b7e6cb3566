// A stereo pair in, an evenly spaced point cloud out, on one CUDA stream.
#pragma once

#include <vector>

#include "examples/stereo/surface.hpp"

namespace stereo {

/// Between events in the stream.
struct Milliseconds {
    float match;
    float density;
    float sample;
    float lift;
};

struct Reconstruction {
    Image<Disparity> disparity;
    std::vector<Point3> cloud;
    Milliseconds milliseconds;
};

/// Runs the stages a few times, as for frames of a video, and returns the last, warm one's results.
[[nodiscard]] Reconstruction reconstruct(const Pair& pair);

}  // namespace stereo
