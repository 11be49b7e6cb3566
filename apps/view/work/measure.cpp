#include "apps/view/work/measure.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "dartfield/check.hpp"
#include "render/objects.hpp"

namespace dartfield::view {
namespace {

using Progress = std::function<void(double)>;

template <Coordinate Real, std::size_t Dimension>
std::vector<std::array<double, Dimension>> read_back_as(unsigned int buffer, std::uint64_t count) {
    std::vector<std::array<Real, Dimension>> stored(count);
    glGetNamedBufferSubData(buffer, 0, static_cast<GLsizeiptr>(std::span(stored).size_bytes()),
                            stored.data());
    detail::gl::check("reading the points back");
    if constexpr (std::same_as<Real, double>) {
        return stored;
    } else {
        std::vector<std::array<double, Dimension>> widened(count);
        for (std::size_t index = 0; index < count; ++index)
            std::ranges::copy(stored[index], widened[index].begin());
        return widened;
    }
}

template <std::size_t Dimension>
std::vector<std::array<double, Dimension>> read_back(const PointBuffers& buffers,
                                                     std::uint64_t count) {
    return buffers.is_float32 ? read_back_as<float, Dimension>(buffers.points, count)
                              : read_back_as<double, Dimension>(buffers.points, count);
}

/// The rim of an open window is covered by points outside it.
template <typename Box>
double rim_of(const Box& box, const Scene& scene) {
    if (scene.task.options.boundary != Boundary::open) return 0;
    double rim = 1.001 * scene.summary.radius;
    for (std::size_t axis = 0; axis < box.low.size(); ++axis)
        rim = std::min(rim, 0.49 * (box.high[axis] - box.low[axis]));
    return rim;
}

/// Of the middle of the box, if the whole would take more than a moment.
std::optional<Analysis> analyse(std::vector<Point2<double>> points, const Scene& scene,
                                const std::stop_token& stop) try {
    constexpr double most_analysed = 50'000;
    Box2 box = *scene.task.plane_box();
    const double share = std::sqrt(most_analysed / static_cast<double>(points.size()));
    for (int axis = 0; axis < 2 && share < 1; ++axis) {
        const double margin = 0.5 * (1 - share) * (box.high[axis] - box.low[axis]);
        box.low[axis] += margin;
        box.high[axis] -= margin;
        std::erase_if(points, [&](const Point2<double>& point) {
            return point[axis] < box.low[axis] || point[axis] >= box.high[axis];
        });
    }
    return analyze(points,
                   {.box = box,
                    .periodic = share >= 1 && scene.task.options.boundary == Boundary::periodic,
                    .spectrum_size = 192,
                    .frequency_range = 3,
                    .threads = scene.task.options.threads,
                    .stop = stop});
} catch (const InvalidRequest&) {
    return std::nullopt;  // There are too few points.
}

Figures in_plane(const Scene& scene, std::uint64_t count, bool wants_analysis,
                 const std::stop_token& stop, const Progress& progress) {
    const Options& options = scene.task.options;
    const Box2& box = *scene.task.plane_box();
    std::vector<Point2<double>> points = read_back<2>(scene.buffers, count);
    const CheckReport report = check(points, {.radius = scene.summary.radius,
                                              .box = box,
                                              .periodic = options.boundary == Boundary::periodic,
                                              .rim = rim_of(box, scene),
                                              .threads = options.threads,
                                              .progress = progress});
    Figures figures{.least_distance = report.min_distance,
                    .gap_place = {report.gap_place[0], report.gap_place[1], 0}};
    if (options.polygon.empty() && !options.mask && options.fixed.empty())
        figures.largest_gap = report.largest_gap;
    if (wants_analysis) figures.analysis = analyse(std::move(points), scene, stop);
    return figures;
}

Figures in_space(const Scene& scene, std::uint64_t count, const Progress& progress) {
    const Task& task = scene.task;
    const std::vector<Point3<double>> points = read_back<3>(scene.buffers, count);
    const auto* const box = task.in_space<Box3>();
    const CheckOptions3 options{.radius = scene.summary.radius,
                                .periodic = task.options.boundary == Boundary::periodic,
                                .rim = box != nullptr ? rim_of(*box, scene) : 0,
                                .fixed = task.options.fixed_3d,
                                .threads = task.options.threads,
                                .progress = progress};
    CheckReport3 report;
    if (const auto* const cloud = std::get_if<Cloud>(&task.domain)) {
        Cloud kept = cloud_of(points);
        kept.dimension = cloud->dimension;
        kept.point_bytes = sizeof(Point3<double>);
        report = check_subset(kept, *cloud, options);
    } else {
        // The points come without their normals, so both sides of a sheet are judged as one.
        Domain3 domain = std::get<Domain3>(task.domain);
        if (auto* const surface = std::get_if<Surface>(&domain)) surface->is_two_sided = false;
        report = check(cloud_of(points), domain, options);
    }
    return {.least_distance = report.min_distance,
            .largest_gap = task.options.mask ? std::nullopt : std::optional(report.largest_gap),
            .gap_place = report.gap_place};
}

}  // namespace

Figures measure(const Scene& scene, std::uint64_t count, bool wants_analysis,
                const std::stop_token& stop) {
    if (count == 0 || !std::isnormal(scene.summary.radius)) return {};
    const Progress progress = [&](double /*share*/) {
        if (stop.stop_requested()) throw Cancelled();
    };
    Figures figures = scene.task.plane_box() != nullptr
                          ? in_plane(scene, count, wants_analysis, stop, progress)
                          : in_space(scene, count, progress);
    figures.radius = scene.summary.radius;
    return figures;
}

}  // namespace dartfield::view
