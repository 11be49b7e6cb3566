// The public calls for a box in the plane: they check a request and find room for the points.
#include <string>
#include <utility>

#include "dartfield/dartfield.hpp"
#include "sampler/fill.hpp"
#include "sampler/forecast.hpp"
#include "sampler/host_memory.hpp"
#include "sampler/job.hpp"
#include "sampler/state.hpp"
#include "sampler/text.hpp"
#include "sampler/validate.hpp"

namespace dartfield {

using detail::Destination;
using detail::Dispatcher;
using detail::Job;
using detail::Output;
using detail::refuse_room;
using detail::Room;

namespace {

/// The count may exceed the room that there is.
Summary run(Dispatcher& dispatcher, const Job& job, const Room& room) {
    if (job.is_plain()) {
        // Before any backend is started.
        room.check(job.expected_count(), job.expected_count());
        static_cast<void>(job.lattice());
    }
    return dispatcher.run(
        job.options(),
        {.uses_device_memory = room.on_device, .work = [&] { return detail::rough_work(job); }},
        [&](detail::Engine& engine) {
            if (job.is_plain() && !room.has_columns) return job.run(engine, room);
            return dispatcher.engines().composer_for(engine).run(job, engine, room);
        });
}

Summary run_into(Dispatcher& dispatcher, const Box2& box, const Options& options,
                 const Output& output) {
    const Job job(box, options, output.points.precision);
    const std::uint64_t capacity = output.points.capacity;
    if (options.count > capacity) refuse_room(std::to_string(*options.count), capacity);
    const auto check = [&](double likely, double least) {
        if (least > 2 * static_cast<double>(capacity) + 100) {
            refuse_room("about " + detail::rough_text(least), capacity);
        }
        job.check_size(likely, 1e13, "any machine holds");
    };
    const Summary summary =
        run(dispatcher, job,
            {.on_device = output.points.on_device,
             .has_columns = output.radii != nullptr || output.classes != nullptr,
             .check = check,
             .provide = [&](std::uint64_t /*points*/) { return output; }});
    if (summary.count > capacity) refuse_room(std::to_string(summary.count), capacity);
    return summary;
}

void run_async(Dispatcher& dispatcher, const Box2& box, const Options& options,
               const Destination& destination, const StreamCall& call) {
    const Job job(box, options, destination.precision);
    if (!job.is_plain()) {
        throw InvalidRequest(
            "a region, a map, classes or a progressive order need the host's attention: use "
            "sample_into, and name the stream in the options");
    }
    if (options.stream != nullptr && options.stream != call.stream) {
        throw InvalidRequest(
            "the options and the call name different streams: name only the call's");
    }
    if (options.count || options.progress) {
        throw InvalidRequest(
            "a count or a progress callback needs the host's attention: give a radius alone, "
            "or use sample_into");
    }
    if (options.backend != Backend::automatic && options.backend != Backend::cuda) {
        throw InvalidRequest("the " + std::string(name(options.backend)) +
                             " backend cannot work on a stream: use cuda or auto");
    }
    if (call.summary == nullptr) {
        throw InvalidRequest("the call has no summary: give it device memory for a DeviceSummary");
    }
    // Every batch is queued at once, so a job must at least be one that a device could hold.
    job.check_size(job.expected_count(), 1e12, "any device holds");
    const detail::Lattice lattice = job.lattice();
    if (options.stop.stop_requested()) throw Cancelled();
    dispatcher.engines()
        .cuda_for(call.stream, options.device)
        .fill_async(lattice, detail::usual_halo, destination, call);
}

}  // namespace

Sampler::Sampler() : Sampler(nullptr) {}
Sampler::Sampler(detail::RasterFactory make_raster)
    : state_(std::make_unique<State>(std::move(make_raster))) {}
Sampler::Sampler(Sampler&& other) noexcept = default;
Sampler& Sampler::operator=(Sampler&& other) noexcept = default;
Sampler::~Sampler() = default;

template <Coordinate Real>
Points<Real> Sampler::sample(const Box2& box, const Options& options) {
    constexpr detail::Precision precision = detail::precision_of<Real>;
    const Job job(box, options, precision);
    const auto check = [&](double points, double /*least*/) {
        // Asking the system would take longer than a small job does.
        if (points < 1e6) return;
        const double memory = detail::usable_memory();
        job.check_size(points, memory, "the " + detail::size_text(memory) + " of memory here");
    };
    const bool has_classes = !options.classes.empty();
    const bool has_radii = has_classes || options.density || options.spacing;
    typename Points<Real>::Storage storage;
    Columns<Real> columns;
    const auto provide = [&](std::uint64_t points) {
        const std::size_t bytes =
            sizeof(Point2<Real>) + (has_radii ? sizeof(Real) : 0) + (has_classes ? 1 : 0);
        storage.reset();
        storage.reset(static_cast<Point2<Real>*>(detail::allocate_host(points * bytes).release()));
        if (has_radii) columns.radii = reinterpret_cast<Real*>(storage.get() + points);
        if (has_classes) columns.classes = reinterpret_cast<std::uint8_t*>(columns.radii + points);
        return Output{{storage.get(), points, precision}, columns.radii, columns.classes};
    };
    const Summary summary =
        run(*state_, job, {.has_columns = has_radii, .check = check, .provide = provide});
    return {std::move(storage), summary, columns};
}

template <Coordinate Real>
Summary Sampler::sample_into(const Box2& box, const Options& options, std::span<Point2<Real>> out,
                             Columns<Real> columns) {
    detail::refuse_surface_columns(columns);
    return run_into(
        *state_, box, options,
        {{out.data(), out.size(), detail::precision_of<Real>}, columns.radii, columns.classes});
}

template <Coordinate Real>
Summary Sampler::sample_into(const Box2& box, const Options& options, DeviceSpan<Real> out,
                             Columns<Real> columns) {
    detail::refuse_surface_columns(columns);
    return run_into(*state_, box, options,
                    {{out.data, out.capacity, detail::precision_of<Real>, true},
                     columns.radii,
                     columns.classes});
}

template <Coordinate Real>
void Sampler::sample_async(const Box2& box, const Options& options, DeviceSpan<Real> out,
                           const StreamCall& call) {
    run_async(*state_, box, options, {out.data, out.capacity, detail::precision_of<Real>, true},
              call);
}

template Points<float> Sampler::sample(const Box2&, const Options&);
template Points<double> Sampler::sample(const Box2&, const Options&);
template Summary Sampler::sample_into(const Box2&, const Options&, std::span<Point2<float>>,
                                      Columns<float>);
template Summary Sampler::sample_into(const Box2&, const Options&, std::span<Point2<double>>,
                                      Columns<double>);
template Summary Sampler::sample_into(const Box2&, const Options&, DeviceSpan<float>,
                                      Columns<float>);
template Summary Sampler::sample_into(const Box2&, const Options&, DeviceSpan<double>,
                                      Columns<double>);
template void Sampler::sample_async(const Box2&, const Options&, DeviceSpan<float>,
                                    const StreamCall&);
template void Sampler::sample_async(const Box2&, const Options&, DeviceSpan<double>,
                                    const StreamCall&);

std::uint64_t count_bound(const Box2& box, const Options& options) {
    return detail::most_points(Job(box, options, detail::Precision::float32));
}

std::vector<BackendStatus> backends() {
    detail::Engines engines(nullptr);
    return {engines.status(Backend::cuda), engines.status(Backend::cpu)};
}

std::string_view version() {
    return DARTFIELD_VERSION;
}

}  // namespace dartfield
