// A checked request to thin a cloud.
#pragma once

#include <cstdint>
#include <functional>

#include "dartfield/space.hpp"

namespace dartfield::detail {

/// Distances are squared in float64. The radius and the coordinates are limited so that no square
/// overflows, and none that matters underflows.
inline constexpr double least_cloud_radius = 1e-150;
inline constexpr double max_cloud_length = 1e150;

struct ThinJob {
    const Cloud& cloud;
    const Options& options;
    /// Room for exactly this many indices. Throws `InvalidRequest` if the caller has less.
    std::function<IndexSpan(std::uint64_t count)> provide;
};

}  // namespace dartfield::detail
