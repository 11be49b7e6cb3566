// The stages that run on the GPU. Each queues its work in the stream, and returns at once.
#pragma once

#include <dartfield/request.hpp>

#include "examples/stereo/device.hpp"
#include "examples/stereo/surface.hpp"

namespace stereo {

/// Device images of one size.
struct MatchImages {
    View<std::uint8_t> left;
    View<std::uint8_t> right;
    /// Working memory: each left pixel's match, and the best that claims each right pixel.
    View<Match> matches;
    View<Match> claims;
    View<Disparity> disparity;
};

void match_async(const MatchImages& images, cudaStream_t stream);

void find_density_async(const Surfaces& surfaces, View<float> density, cudaStream_t stream);

/// `points` are in pixels. There may be none.
void lift_async(const Surfaces& surfaces, const dartfield::Point2<float>* points,
                std::uint64_t count, Point3* cloud, cudaStream_t stream);

}  // namespace stereo
