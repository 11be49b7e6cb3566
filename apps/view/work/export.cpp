#include "apps/view/work/export.hpp"

#include <algorithm>
#include <span>

#include "apps/cli/delivery.hpp"
#include "apps/cli/pictures.hpp"

namespace dartfield::view {
namespace {

template <typename Range>
auto first_of(const Range& range, std::uint64_t most) {
    return std::span(range).first(std::min<std::size_t>(range.size(), most));
}

template <Coordinate Real, typename Domain>
std::uint64_t write_sample(io::PointWriter& writer, const Domain& domain, const Options& options,
                           std::uint64_t most) {
    const auto points = sample<Real>(domain, options);
    writer.write(first_of(points, most), cli::picture_of(points, domain, options),
                 {first_of(points.radii(), most), first_of(points.classes(), most),
                  first_of(points.faces(), most), first_of(points.uv(), most),
                  first_of(points.normals(), most)});
    return first_of(points, most).size();
}

template <Coordinate Real>
std::uint64_t write_task(io::PointWriter& writer, const Task& task, const Options& options,
                         std::uint64_t most) {
    if (const Box2* const box = task.plane_box())
        return write_sample<Real>(writer, *box, options, most);
    return write_sample<Real>(writer, std::get<Domain3>(task.domain), options, most);
}

}  // namespace

std::uint64_t export_points(const Scene& scene, std::uint64_t most,
                            const std::filesystem::path& path, const std::stop_token& stop) {
    if (path.empty() || path == io::standard_output)
        throw InvalidRequest("give the name of a file to export to");
    cli::SampleCommand command = scene.request.sampling;
    command.output = path;
    const cli::Dtype dtype = cli::coordinate_type(command);
    io::PointWriter writer(path);
    Options options = scene.task.options;
    options.stop = stop;
    // Every backend gives the same bytes, and this thread has no GL context.
    if (options.backend == Backend::raster) options.backend = Backend::automatic;

    if (const io::PointTable* const table = scene.inputs->table()) {
        const Thinned kept = thin(table->cloud(), options);
        writer.write_rows(*table, first_of(kept.indices, most),
                          cli::picture_of(table->cloud(), kept));
        return first_of(kept.indices, most).size();
    }
    return dtype == cli::Dtype::f32 ? write_task<float>(writer, scene.task, options, most)
                                    : write_task<double>(writer, scene.task, options, most);
}

}  // namespace dartfield::view
