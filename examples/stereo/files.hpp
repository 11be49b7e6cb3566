// PGM images in, and a PLY point cloud out. Failures throw, with the file's name.
#pragma once

#include <span>
#include <string>

#include "examples/stereo/surface.hpp"

namespace stereo {

/// Two binary 8-bit PGM files of one size.
[[nodiscard]] Pair read_pair(const std::string& left_path, const std::string& right_path);

void write_ply(const std::string& path, std::span<const Point3> cloud);

}  // namespace stereo
