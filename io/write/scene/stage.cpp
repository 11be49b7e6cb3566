#include "io/write/scene/stage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <limits>
#include <numbers>
#include <variant>

#include "io/write/picture_frame.hpp"

namespace dartfield::io {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr Box3 nothing{{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}};

template <typename Kind>
const Kind* domain_as(const WriteOptions& options) {
    return options.domain_3d ? std::get_if<Kind>(&*options.domain_3d) : nullptr;
}

}  // namespace

Stage::Stage(PointView points, const WriteOptions& options) : points_(points) {
    check_picture_radius(options.radius);
    detail::check_layout(points.cloud(), "the picture");
    std::optional<Box3> box;
    if (const auto* const given = domain_as<Box3>(options)) box = *given;
    if (const auto* const solid = domain_as<Solid>(options)) {
        take_mesh(solid->mesh);
        box = solid->box;
    }
    if (const auto* const surface = domain_as<Surface>(options)) {
        take_mesh(surface->mesh);
        is_surface_ = true;
    }
    if (box) dartfield::validate(*box);
    if (!options.domain_3d && points.size() == 0) box = Box3{};

    box_ = box ? *box : bounds(std::identity());
    camera_ = Camera(box_, domain_as<Box3>(options) == nullptr);
    Box3 seen = box ? nothing : bounds(camera_);
    for (unsigned index = 0; box && index < 8; ++index)
        extend(seen, camera_(corner_of(*box, index)));
    fit(seen, options.radius);
    // Balls that touch hide the far side of a scan, and smaller ones let the eye into a volume.
    const double share_of_spacing = is_surface_ ? 0.3 : 0.38;
    size_balls(options.radius * (options.domain_3d ? share_of_spacing : 0.5));

    lines_ = axes_at({axes_reach, height_ - axes_reach, 0}, camera_);
    if (box) std::ranges::copy(edges_of(*box, camera_), std::back_inserter(lines_));
}

double Stage::elevation(std::size_t index) const {
    const std::size_t up = camera_.up_axis();
    const double half_height = box_.high[up] / 2 - box_.low[up] / 2;
    if (half_height == 0) return 0.25;
    const double share = (points_.coordinate(index, up) / 2 - box_.low[up] / 2) / half_height;
    return share > 0 ? std::min(share, 1.0) : 0;
}

template <typename Transform>
Box3 Stage::bounds(const Transform& transform) const {
    Box3 box = nothing;
    for (const Triangle& triangle : triangles_) {
        for (const std::uint32_t index : triangle) extend(box, transform(vertex(index)));
    }
    for (std::size_t index = 0; triangles_.empty() && index < points_.size(); ++index) {
        extend(box, transform(point(index)));
    }
    return box;
}

void Stage::take_mesh(const Mesh& mesh) {
    detail::check_layout(mesh.vertices, "the mesh's list of vertices");
    if (mesh.vertices.memory != Memory::host || mesh.vertices.dimension != 3 ||
        mesh.triangles == nullptr || mesh.triangle_count == 0 ||
        mesh.triangle_count > max_triangles) {
        throw InvalidRequest(
            fmt::format("a picture cannot show this mesh: give 3D vertices and 1 to {} triangles, "
                        "in host memory",
                        max_triangles));
    }
    vertices_ = detail::view_of(mesh.vertices);
    triangles_ = {mesh.triangles, mesh.triangle_count};
    const auto is_finite = [](double value) { return std::isfinite(value); };
    for (const Triangle& triangle : triangles_) {
        for (const std::uint32_t index : triangle) {
            if (index < vertices_.count && std::ranges::all_of(vertex(index), is_finite)) continue;
            throw InvalidRequest(fmt::format(
                "the mesh's vertex {} is missing or not finite: mend the triangles that name it",
                index));
        }
    }
}

void Stage::fit(const Box3& seen, double radius) {
    constexpr double wanted_spacing = 12;
    constexpr double least_side = 960;
    constexpr double most_side = 1920;
    // A lone point has no extent.
    const Point2<double> extent{std::max(seen.high[0] - seen.low[0], 0.1),
                                std::max(seen.high[1] - seen.low[1], 0.1)};
    const double longer = std::max(extent[0], extent[1]);
    const double zoom = std::clamp(wanted_spacing / camera_.to_pixels(radius), least_side / longer,
                                   most_side / longer);

    // Room for the balls on the rim. The axes have a strip of their own, below the points.
    constexpr double margin = 64;
    width_ = static_cast<int>(std::lround(extent[0] * zoom + 2 * margin));
    height_ = static_cast<int>(std::lround(extent[1] * zoom + margin + 2 * axes_reach));
    camera_.frame({(seen.low[0] + seen.high[0]) / 2, (seen.low[1] + seen.high[1]) / 2, seen.low[2]},
                  zoom, {width_ / 2.0, margin + extent[1] * zoom / 2, 0});
}

void Stage::size_balls(double wanted_radius) {
    // Balls grow where far fewer points than fit would leave the picture blank.
    constexpr double least_covered_share = 0.25;
    constexpr double plainly_visible = 3;
    constexpr double largest = 24;
    const double area_per_ball =
        least_covered_share * width_ * height_ / std::max(static_cast<double>(points_.size()), 1.0);
    const double smallest = std::min(std::sqrt(area_per_ball / std::numbers::pi), plainly_visible);
    ball_radius_ = std::clamp(camera_.to_pixels(wanted_radius), smallest, largest);
}

}  // namespace dartfield::io
