#include "analysis/units.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "dartfield/error.hpp"
#include "sampler/parallel/input.hpp"

namespace dartfield::analysis {
namespace {

/// In radii. Past this, the square of a distance could overflow.
constexpr double farthest_coordinate = 1e150;

}  // namespace

void validate(const Cloud& cloud, int dimension, const std::string& name) {
    detail::check_layout(cloud, name);
    if (cloud.dimension != dimension) {
        throw InvalidRequest(fmt::format("{} has {} coordinates a point: give {}", name,
                                         cloud.dimension, dimension));
    }
    if (cloud.memory != Memory::host) {
        throw InvalidRequest(name + " is on a device: copy it to the host to check it");
    }
}

Vec3 point_of(const Cloud& cloud, std::uint64_t index) {
    const detail::CloudView view = detail::view_of(cloud);
    return {view.at(index, 0), view.at(index, 1), cloud.dimension == 3 ? view.at(index, 2) : 0};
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
