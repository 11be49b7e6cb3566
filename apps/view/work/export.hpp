// Writes the points that are on view as the command line would, with all their columns.
#pragma once

#include <cstdint>
#include <filesystem>
#include <stop_token>

#include "apps/view/work/scene.hpp"

namespace dartfield::view {

/// Samples them again, and writes the first `most`. Returns how many those are. Throws what the
/// sampler and `io::PointWriter` do.
std::uint64_t export_points(const Scene& scene, std::uint64_t most,
                            const std::filesystem::path& path, const std::stop_token& stop);

}  // namespace dartfield::view
