// Turns a batch's grid into packed coordinates: count, scan, write.
#pragma once

#include <cstdint>

#include "sampler/engine.hpp"

namespace dartfield::detail::cpu {

/// Returns the number of points in the grid, and writes as many as fit.
std::uint64_t pack_points(const Task& task, const Offset* grid, const Destination& destination,
                          int threads);

}  // namespace dartfield::detail::cpu
