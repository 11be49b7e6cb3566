#include "apps/cli/point_files.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace dartfield::cli {

bool is_flat(const io::PointCloud& cloud) {
    return std::ranges::adjacent_find(cloud.z, std::not_equal_to()) == cloud.z.end();
}

std::vector<Point2<double>> in_plane(io::PointCloud cloud, const std::filesystem::path& path) {
    if (!is_flat(cloud)) {
        throw InvalidRequest(path.string() +
                             " holds 3D points, and the domain is 2D: drop z, or give a 3D domain");
    }
    return std::move(cloud.xy);
}

std::vector<Point3<double>> in_space(const io::PointCloud& cloud,
                                     const std::filesystem::path& path) {
    if (cloud.z.size() != cloud.xy.size()) refuse_without_z(path);
    std::vector<Point3<double>> points;
    points.reserve(cloud.xy.size());
    for (const auto [x, y] : cloud.xy) points.push_back({x, y, cloud.z[points.size()]});
    return points;
}

void refuse_without_z(const std::filesystem::path& path) {
    throw InvalidRequest(path.string() + " holds 2D points, and the domain is 3D: add a z column");
}

void refuse_no_points(const std::filesystem::path& path) {
    throw InvalidRequest(path.string() + " holds no points: give a file that has some");
}

}  // namespace dartfield::cli
