// The public calls for a domain in space: they check a request and find room for the points.
#include <utility>

#include "dartfield/dartfield.hpp"
#include "sampler/host_memory.hpp"
#include "sampler/space/space_job.hpp"
#include "sampler/state.hpp"
#include "sampler/validate.hpp"

namespace dartfield {

using detail::space::ProvideTable;
using detail::space::SpaceJob;
using detail::space::Table;

namespace {

Summary run(detail::Dispatcher& dispatcher, const SpaceJob& job, bool on_device,
            const ProvideTable& provide) {
    // Before any backend is started.
    const Options& options = job.options();
    const auto* const box = std::get_if<Box3>(&job.domain());
    if (box != nullptr && options.radius && !options.density && !options.mask)
        job.check_size(detail::space::expected_count(*box, options.boundary, *options.radius),
                       true);
    return dispatcher.compose(
        options,
        {.uses_device_memory = on_device || job.has_device_mesh(),
         .work = [&] { return job.rough_work(); }},
        [&](detail::Composer& composer) { return composer.fill_space(job, provide); });
}

}  // namespace

template <Coordinate Real>
Points<Real, 3> Sampler::sample_space(const Domain3& domain, const Options& options) {
    const SpaceJob job(domain, options, detail::precision_of<Real>);
    const bool is_surface = std::holds_alternative<Surface>(domain);
    typename Points<Real, 3>::Storage storage;
    Columns<Real> columns;
    const auto provide = [&](std::uint64_t count) {
        const std::size_t reals = 3 + (job.has_density() ? 1 : 0) + (is_surface ? 5 : 0);
        const std::size_t bytes = reals * sizeof(Real) + (is_surface ? sizeof *columns.faces : 0);
        storage.reset();
        storage.reset(static_cast<Point3<Real>*>(detail::allocate_host(count * bytes).release()));
        auto* next = reinterpret_cast<Real*>(storage.get() + count);
        const auto take = [&](std::size_t width) {
            return std::exchange(next, next + width * count);
        };
        if (job.has_density()) columns.radii = take(1);
        if (is_surface) {
            columns.uv = reinterpret_cast<Point2<Real>*>(take(2));
            columns.normals = reinterpret_cast<Point3<Real>*>(take(3));
            columns.faces = reinterpret_cast<std::uint32_t*>(next);
        }
        return Table{storage.get(), columns.radii,   nullptr, columns.faces,
                     columns.uv,    columns.normals, count,   job.precision()};
    };
    const Summary summary = run(*state_, job, false, provide);
    return {std::move(storage), summary, columns};
}

template <Coordinate Real>
Summary Sampler::sample_space_into(const Domain3& domain, const Options& options,
                                   std::span<Point3<Real>> out, Memory memory,
                                   Columns<Real> columns) {
    const SpaceJob job(domain, options, detail::precision_of<Real>);
    if (!std::holds_alternative<Surface>(domain)) detail::refuse_surface_columns(columns);
    if (options.count > out.size()) detail::refuse_room(std::to_string(*options.count), out.size());
    const Table table{out.data(),    columns.radii,   columns.classes,
                      columns.faces, columns.uv,      columns.normals,
                      out.size(),    job.precision(), memory == Memory::device};
    const Summary summary =
        run(*state_, job, table.on_device, [&](std::uint64_t /*count*/) { return table; });
    if (summary.count > out.size()) detail::refuse_room(std::to_string(summary.count), out.size());
    return summary;
}

template Points<float, 3> Sampler::sample_space(const Domain3&, const Options&);
template Points<double, 3> Sampler::sample_space(const Domain3&, const Options&);
template Summary Sampler::sample_space_into(const Domain3&, const Options&,
                                            std::span<Point3<float>>, Memory, Columns<float>);
template Summary Sampler::sample_space_into(const Domain3&, const Options&,
                                            std::span<Point3<double>>, Memory, Columns<double>);

std::uint64_t detail::count_bound(const Domain3& domain, const Options& options) {
    return SpaceJob(domain, options, Precision::float64).most_points();
}

}  // namespace dartfield
