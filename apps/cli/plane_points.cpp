#include "apps/cli/plane_points.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "dartfield/io.hpp"

namespace dartfield::cli {

std::vector<Point2<double>> read_plane_points(const std::filesystem::path& path, int threads) {
    io::PointCloud cloud = io::read_points(path, threads);
    if (std::ranges::adjacent_find(cloud.z, std::not_equal_to()) != cloud.z.end()) {
        throw InvalidRequest(path.string() + " holds 3D points, and only 2D is supported: drop z");
    }
    return std::move(cloud.xy);
}

}  // namespace dartfield::cli
