// What a picture of a result shows. Data formats ignore it.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "apps/cli/boxes.hpp"
#include "dartfield/io.hpp"
#include "dartfield/points.hpp"
#include "io/cloud_point.hpp"

namespace dartfield::cli {

/// Under a density map, dots that grew with their spacing would cancel the tone.
inline io::DotSize dot_size(const Options& options) {
    return options.density ? io::DotSize::by_class : io::DotSize::by_point;
}

/// The distance that sets a picture's scale. The summary's serves, unless classes may coincide or a
/// spacing map allows no point.
template <Coordinate Real>
double picture_radius(const Points<Real>& points, const Box2& box, const Options& options) {
    if (points.empty()) return box.high[0] - box.low[0];
    if (options.class_distances.empty()) return points.summary().radius;
    return std::ranges::min(points.radii());
}

template <Coordinate Real>
io::WriteOptions picture_of(const Points<Real>& points, const Box2& box, const Options& options) {
    return {.box = box,
            .radius = picture_radius(points, box, options),
            .threads = options.threads,
            .dot_size = dot_size(options)};
}

template <Coordinate Real>
io::WriteOptions picture_of(const Points<Real, 3>& points, const Domain3& domain,
                            const Options& options) {
    return {.radius = points.summary().radius, .threads = options.threads, .domain_3d = domain};
}

/// A picture shows the kept points. In the plane, a margin gives even one of them an area.
inline io::WriteOptions picture_of(const Cloud& cloud, const Thinned& kept) {
    const double radius = std::isnormal(kept.summary.radius) ? kept.summary.radius : 1;
    if (cloud.dimension == 3) return {.radius = radius};
    std::vector<Point2<double>> points;
    points.reserve(kept.indices.size());
    for (const std::uint64_t index : kept.indices) {
        points.push_back({io::coordinate_of(cloud, index, 0), io::coordinate_of(cloud, index, 1)});
    }
    Box2 box = points.empty() ? Box2() : closed_bounds(points);
    for (int axis = 0; axis < 2; ++axis) {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        box.low[axis] -= radius / 2;
        box.high[axis] = std::nextafter(box.high[axis] + radius / 2, infinity);
    }
    return {.box = box, .radius = radius};
}

}  // namespace dartfield::cli
