#include "examples/stereo/spacing.hpp"

#include <algorithm>
#include <numbers>
#include <span>

namespace stereo {
namespace {

constexpr std::size_t band_count = 3;
/// The points of a band that are measured. So few need no search structure.
constexpr std::size_t probes = 500;
/// The disk that holds this many neighbours gives the points per area.
constexpr int neighbours = 16;

float median(std::vector<float> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

float distance_squared(const Point3& a, const Point3& b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}

Band measure(std::span<const Point3> band, std::span<const Point3> cloud) {
    std::vector<float> nearest;
    std::vector<float> per_area;
    std::vector<float> squares(cloud.size());
    for (std::size_t probe = 0; probe < probes; ++probe) {
        const Point3& point = band[probe * band.size() / probes];
        std::ranges::transform(cloud, squares.begin(),
                               [&](const Point3& other) { return distance_squared(point, other); });
        // The first is the point itself.
        std::partial_sort(squares.begin(), squares.begin() + neighbours + 1, squares.end());
        nearest.push_back(std::sqrt(squares[1]));
        per_area.push_back(neighbours / (std::numbers::pi_v<float> * squares[neighbours]));
    }
    return {band.front().z, band.back().z, median(nearest), median(per_area)};
}

}  // namespace

std::vector<Band> measure_bands(std::vector<Point3> cloud) {
    const std::size_t each = cloud.size() / band_count;
    if (each <= neighbours) return {};
    std::ranges::sort(cloud, {}, &Point3::z);
    std::vector<Band> bands(band_count);
    for (std::size_t index = 0; index < band_count; ++index)
        bands[index] = measure(std::span(cloud).subspan(index * each, each), cloud);
    return bands;
}

}  // namespace stereo
