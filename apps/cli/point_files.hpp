// Takes the points of a file into the plane or into space.
#pragma once

#include <filesystem>
#include <vector>

#include "dartfield/io.hpp"

namespace dartfield::cli {

/// Whether it has no z, or a constant one, as a 2D set has when it is saved in a 3D format.
[[nodiscard]] bool is_flat(const io::PointCloud& cloud);

// Each of these throws `InvalidRequest`, naming the path, if the points do not suit.
[[nodiscard]] std::vector<Point2<double>> in_plane(io::PointCloud cloud,
                                                   const std::filesystem::path& path);
[[nodiscard]] std::vector<Point3<double>> in_space(const io::PointCloud& cloud,
                                                   const std::filesystem::path& path);

[[noreturn]] void refuse_without_z(const std::filesystem::path& path);
[[noreturn]] void refuse_no_points(const std::filesystem::path& path);

}  // namespace dartfield::cli
