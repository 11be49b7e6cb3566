// The public calls: they check a request, pick a backend, and find room for the points.
#include <chrono>
#include <new>
#include <string>
#include <utility>

#include "dartfield/dartfield.hpp"
#include "sampler/engines.hpp"
#include "sampler/fill.hpp"
#include "sampler/host_memory.hpp"
#include "sampler/job.hpp"
#include "sampler/text.hpp"

namespace dartfield {

using detail::Destination;
using detail::Job;

namespace {

[[noreturn]] void refuse_room(const std::string& count, std::uint64_t capacity) {
    throw InvalidRequest(count + " points do not fit in room for " + std::to_string(capacity) +
                         ": size the buffer with count_bound");
}

}  // namespace

class Sampler::State {
public:
    explicit State(detail::RasterFactory make_raster) : engines_(std::move(make_raster)) {}

    /// Runs a job whose size has been checked. The count may exceed the destination's capacity.
    Summary run(const Job& job, const Options& options, const Destination& destination) {
        const auto start = std::chrono::steady_clock::now();
        Backend backend = options.backend;
        if (backend == Backend::automatic && (destination.on_device || options.device)) {
            backend = Backend::cuda;
        }
        const bool is_choice_ours = backend == Backend::automatic;
        if (is_choice_ours) backend = engines_.quicker_for(job.expected_count(), options);

        detail::Outcome outcome{};
        try {
            outcome = run_on(backend, options, job, destination);
        } catch (const OutOfMemory&) {
            // Another program may have filled the GPU. The CPU gives the same points.
            if (!is_choice_ours || backend != Backend::cuda) throw;
            backend = Backend::cpu;
            outcome = run_on(backend, options, job, destination);
        }
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        return {outcome.count, outcome.radius, backend, time.count()};
    }

    Summary run_into(const Box2& box, const Options& options, const Destination& destination) {
        const Job job(box, options, destination.precision);
        const auto capacity = static_cast<double>(destination.capacity);
        if (options.count > destination.capacity) {
            refuse_room(std::to_string(*options.count), destination.capacity);
        }
        if (job.expected_count() > 2 * capacity + 100) {
            refuse_room("about " + detail::rough_text(job.expected_count()), destination.capacity);
        }
        static_cast<void>(job.lattice());
        const Summary summary = run(job, options, destination);
        if (summary.count > destination.capacity) {
            refuse_room(std::to_string(summary.count), destination.capacity);
        }
        return summary;
    }

    void run_async(const Box2& box, const Options& options, const Destination& destination,
                   const StreamCall& call) {
        const Job job(box, options, destination.precision);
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
            throw InvalidRequest(
                "the call has no summary: give it device memory for a DeviceSummary");
        }
        // Every batch is queued at once, so a job must at least be one that a device could hold.
        job.check_size(1e12, "any device holds");
        const detail::Lattice lattice = job.lattice();
        if (options.stop.stop_requested()) throw Cancelled();
        engines_.cuda_for(call.stream, options.device)
            .fill_async(lattice, detail::usual_halo, destination, call);
    }

private:
    detail::Outcome run_on(Backend backend, const Options& options, const Job& job,
                           const Destination& destination) {
        try {
            return job.run(engines_.get(backend, options), destination);
        } catch (const std::bad_alloc&) {
            throw OutOfMemory("out of working memory: free some, or use fewer threads");
        }
    }

    detail::Engines engines_;
};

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
    // Asking the system would take longer than a small job does.
    if (job.expected_count() > 1e6) {
        const double memory = detail::usable_memory();
        job.check_size(memory, "the " + detail::size_text(memory) + " of memory here");
    }
    static_cast<void>(job.lattice());
    for (std::uint64_t capacity = job.likely_capacity();;) {
        typename Points<Real>::Storage storage(static_cast<Point2<Real>*>(
            detail::allocate_host(capacity * sizeof(Point2<Real>)).release()));
        const Summary summary = state_->run(job, options, {storage.get(), capacity, precision});
        if (summary.count <= capacity) return {std::move(storage), summary};
        capacity = summary.count;
    }
}

template <Coordinate Real>
Summary Sampler::sample_into(const Box2& box, const Options& options, std::span<Point2<Real>> out,
                             Columns<Real>) {
    return state_->run_into(box, options, {out.data(), out.size(), detail::precision_of<Real>});
}

template <Coordinate Real>
Summary Sampler::sample_into(const Box2& box, const Options& options, DeviceSpan<Real> out,
                             Columns<Real>) {
    if (options.backend == Backend::cpu) {
        throw InvalidRequest("the cpu backend cannot write to device memory: use cuda or auto");
    }
    return state_->run_into(box, options,
                            {out.data, out.capacity, detail::precision_of<Real>, true});
}

template <Coordinate Real>
void Sampler::sample_async(const Box2& box, const Options& options, DeviceSpan<Real> out,
                           const StreamCall& call) {
    state_->run_async(box, options, {out.data, out.capacity, detail::precision_of<Real>, true},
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
    const Job job(box, options, detail::Precision::float32);
    job.check_size(0x1p56, "any machine can address");
    return job.count_bound();
}

std::vector<BackendStatus> backends() {
    detail::Engines engines(nullptr);
    return {engines.status(Backend::cuda), engines.status(Backend::cpu)};
}

std::string_view version() {
    return DARTFIELD_VERSION;
}

}  // namespace dartfield
