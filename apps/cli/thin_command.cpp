#include <cmath>
#include <limits>
#include <vector>

#include "apps/cli/commands.hpp"
#include "apps/cli/delivery.hpp"
#include "apps/cli/sample_request.hpp"
#include "apps/samplers.hpp"
#include "io/cloud_point.hpp"

namespace dartfield::cli {
namespace {

/// A picture shows the kept points. In the plane, a margin gives even one of them an area.
io::WriteOptions picture_of(const Cloud& cloud, const Thinned& kept) {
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

SampleReport thin_to(Delivery& delivery, const ThinCommand& command) {
    ProgressLine progress("reading");
    Options options = command.sampling.options;
    const io::PointTable table(command.cloud, options.threads);
    const Cloud cloud = table.cloud();
    if (cloud.dimension == 3) delivery.require_3d();

    progress.begin("thinning");
    options.progress = progress.callback();
    const Thinned kept = full_sampler().thin(cloud, options);

    const bool is_picture =
        delivery.format() == io::Format::png || delivery.format() == io::Format::svg;
    io::WriteOptions writing = is_picture ? picture_of(cloud, kept) : io::WriteOptions();
    writing.threads = options.threads;
    return {options,
            kept.summary,
            {.count = cloud.count,
             .dtype = cloud.is_float32 ? Dtype::f32 : Dtype::f64,
             .left_out = delivery.write_rows(table, kept.indices, writing, progress)}};
}

}  // namespace

ExitStatus run(const ThinCommand& command) {
    const Options& options = command.sampling.options;
    refuse_radius_with_count(options);
    if (!options.radius && !options.count) {
        throw InvalidRequest("nothing sets the spacing: give --radius R or --count N");
    }
    Delivery delivery(command.sampling);
    delivery.print(thin_to(delivery, command));
    return ExitStatus::success;
}

}  // namespace dartfield::cli
