// Reads the points of a file for a command that works in 2D.
#pragma once

#include <filesystem>
#include <vector>

#include "dartfield/request.hpp"

namespace dartfield::cli {

/// A z column is accepted if it is constant, as it is when a 2D set is saved in a 3D format.
/// Throws what `io::read_points` does.
[[nodiscard]] std::vector<Point2<double>> read_plane_points(const std::filesystem::path& path,
                                                            int threads);

}  // namespace dartfield::cli
