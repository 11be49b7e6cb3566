#include "analysis/units.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "dartfield/error.hpp"

namespace dartfield::analysis {
namespace {

/// In radii. Past this, the square of a distance could overflow.
constexpr double farthest_coordinate = 1e150;

std::size_t coordinate_bytes(const Cloud& cloud) {
    return cloud.is_float32 ? sizeof(float) : sizeof(double);
}

template <Coordinate Real>
Vec3 widened(const void* first, int dimension) {
    const auto* const point = static_cast<const Real*>(first);
    return {point[0], point[1], dimension == 3 ? point[2] : 0};
}

}  // namespace

void validate(const Cloud& cloud, int dimension, std::string_view what) {
    const auto require = [&](bool holds, std::string_view fault) {
        if (!holds) throw InvalidRequest(fmt::format("the {} {}", what, fault));
    };
    require(cloud.dimension == dimension,
            fmt::format("have {} coordinates each: give {}", cloud.dimension, dimension));
    require(cloud.memory == Memory::host, "are on a device: copy them to the host to check them");
    require(cloud.data != nullptr || cloud.count == 0, "are null: give their address");
    const std::size_t size = coordinate_bytes(cloud);
    require(cloud.point_bytes == 0 || cloud.point_bytes >= size * dimension,
            fmt::format("are {} bytes apart: give at least {}, or 0 if they are packed",
                        cloud.point_bytes, size * dimension));
    require((reinterpret_cast<std::uintptr_t>(cloud.data) | cloud.point_bytes) % size == 0,
            fmt::format("are misaligned: put each at a multiple of {} bytes", size));
}

Vec3 point_of(const Cloud& cloud, std::uint64_t index) {
    const std::size_t packed = coordinate_bytes(cloud) * cloud.dimension;
    const std::size_t step = cloud.point_bytes != 0 ? cloud.point_bytes : packed;
    const void* const first = static_cast<const std::byte*>(cloud.data) + index * step;
    return cloud.is_float32 ? widened<float>(first, cloud.dimension)
                            : widened<double>(first, cloud.dimension);
}

Units::Units(double radius) : radius_(radius) {
    if (!std::isnormal(radius) || radius < 0) {
        throw InvalidRequest(fmt::format("the radius is {}: give a finite number above 0", radius));
    }
    scale_ = std::ldexp(1.0, -std::ilogb(radius));
}

template <std::size_t D>
bool Units::is_in_range(const Vec<D>& point) const {
    return std::ranges::all_of(
        point, [&](double value) { return std::abs(value) / farthest_coordinate <= radius_; });
}

double Units::length(double given, std::string_view what) const {
    if (!std::isfinite(given) || given < 0) {
        throw InvalidRequest(
            fmt::format("the {} is {}: give a finite length of 0 or more", what, given));
    }
    return given * scale_;
}

Vec3 Units::point(const Cloud& cloud, std::uint64_t index, std::string_view what) const {
    const Vec3 given = point_of(cloud, index);
    if (!is_in_range(given)) {
        throw InvalidRequest(fmt::format(
            "the {} at index {} is ({}): give finite coordinates within {} radii of 0", what, index,
            fmt::join(std::span(given).first(cloud.dimension), ", "), farthest_coordinate));
    }
    return given * scale_;
}

template <std::size_t D>
Bounds<D> Units::scaled(const Bounds<D>& box) const {
    if (!is_in_range(box.low) || !is_in_range(box.high)) {
        throw InvalidRequest(
            fmt::format("the box reaches over {} radii of {}: give a larger radius",
                        farthest_coordinate, radius_));
    }
    return {box.low * scale_, box.high * scale_};
}

Bounds<2> Units::box(const Box2& given) const {
    dartfield::validate(given);
    return scaled<2>({given.low, given.high});
}

Bounds<3> Units::box(const Box3& given) const {
    dartfield::validate(given);
    return scaled<3>({given.low, given.high});
}

std::vector<Site<3>> Units::sites(const Cloud& points,
                                  std::span<const Point3<double>> fixed) const {
    std::vector<Site<3>> sites;
    sites.reserve(points.count + fixed.size());
    for (std::uint64_t index = 0; index < points.count; ++index) {
        sites.push_back({point(points, index, "point"), index});
    }
    for (std::size_t index = 0; index < fixed.size(); ++index) {
        sites.push_back({point(cloud_of(fixed), index, "fixed point")});
    }
    return sites;
}

std::vector<Site<2>> Units::sites(std::span<const Point2<double>> points) const {
    std::vector<Site<2>> sites;
    sites.reserve(points.size());
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Vec3 place = point(cloud_of(points), index, "point");
        sites.push_back({{place[0], place[1]}});
    }
    return sites;
}

double ball_measure(std::size_t dimension, double diameter) {
    return std::numbers::pi * diameter * diameter * (dimension == 2 ? 0.25 : diameter / 6);
}

}  // namespace dartfield::analysis
