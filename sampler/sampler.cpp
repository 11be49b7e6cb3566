// The public calls: they check a request, pick a backend, and find room for the points.
#include <chrono>
#include <new>
#include <string>
#include <utility>

#include "dartfield/dartfield.hpp"
#include "sampler/cpu/cpu_engine.hpp"
#include "sampler/cuda/cuda_engine.hpp"
#include "sampler/host_memory.hpp"
#include "sampler/job.hpp"
#include "sampler/text.hpp"

namespace dartfield {

using detail::Destination;
using detail::Job;

namespace {

// Round figures for choosing a backend. They only have to be right to a factor of two or so.
constexpr double cpu_points_per_second = 8e6;  // For each thread.
constexpr double cuda_points_per_second = 8e8;
constexpr double cuda_call_seconds = 1.5e-4;
constexpr double cuda_start_seconds = 0.35;

[[noreturn]] void refuse_room(const std::string& count, std::uint64_t capacity) {
    throw InvalidRequest(count + " points do not fit in room for " + std::to_string(capacity) +
                         ": size the buffer with count_bound");
}

}  // namespace

class Sampler::State {
public:
    /// Runs a job whose size has been checked. The count may exceed the destination's capacity.
    Summary run(const Job& job, const Options& options, const Destination& destination) {
        const auto start = std::chrono::steady_clock::now();
        const int threads = detail::thread_count(options.threads);
        Backend backend = destination.on_device ? Backend::cuda : options.backend;
        const bool is_choice_ours = backend == Backend::automatic;
        if (is_choice_ours) backend = quicker_backend(job.expected_count(), threads);

        detail::Outcome outcome{};
        try {
            outcome = run_on(backend, threads, job, destination);
        } catch (const OutOfMemory&) {
            // Another program may have filled the GPU. The CPU gives the same points.
            if (!is_choice_ours || backend != Backend::cuda) throw;
            backend = Backend::cpu;
            outcome = run_on(backend, threads, job, destination);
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
        job.check_lattice();
        const Summary summary = run(job, options, destination);
        if (summary.count > destination.capacity) {
            refuse_room(std::to_string(summary.count), destination.capacity);
        }
        return summary;
    }

private:
    detail::Outcome run_on(Backend backend, int threads, const Job& job,
                           const Destination& destination) {
        try {
            if (backend == Backend::cuda && !cuda_) cuda_ = detail::make_cuda_engine();
            detail::Engine& engine = backend == Backend::cuda ? *cuda_ : cpu_;
            engine.use_threads(threads);
            return job.run(engine, destination);
        } catch (const std::bad_alloc&) {
            throw OutOfMemory("out of working memory: free some, or use fewer threads");
        }
    }

    /// CUDA is started once it would have paid for itself, in this call and those before it.
    Backend quicker_backend(double points, int threads) {
        const double saving = points / (cpu_points_per_second * threads) -
                              (cuda_call_seconds + points / cuda_points_per_second);
        if (saving <= 0 || has_no_cuda_) return Backend::cpu;
        if (cuda_) return Backend::cuda;
        missed_savings_ += saving;
        if (missed_savings_ < cuda_start_seconds) return Backend::cpu;
        try {
            cuda_ = detail::make_cuda_engine();
            return Backend::cuda;
        } catch (const Error&) {
            has_no_cuda_ = true;
            return Backend::cpu;
        }
    }

    detail::CpuEngine cpu_;
    std::unique_ptr<detail::Engine> cuda_;
    bool has_no_cuda_ = false;
    double missed_savings_ = 0;
};

Sampler::Sampler() : state_(std::make_unique<State>()) {}
Sampler::Sampler(Sampler&& other) noexcept = default;
Sampler& Sampler::operator=(Sampler&& other) noexcept = default;
Sampler::~Sampler() = default;

template <Coordinate Real>
Points<Real> Sampler::sample(const Box2& box, const Options& options) {
    constexpr detail::Precision precision = detail::precision_of<Real>;
    const Job job(box, options, precision);
    const double memory = detail::installed_memory();
    job.check_size(memory, "this machine's " + detail::size_text(memory) + " of memory");
    job.check_lattice();
    for (std::uint64_t capacity = job.likely_capacity();;) {
        typename Points<Real>::Storage storage(static_cast<Point2<Real>*>(
            detail::allocate_host(capacity * sizeof(Point2<Real>)).release()));
        const Summary summary = state_->run(job, options, {storage.get(), capacity, precision});
        if (summary.count <= capacity) return {std::move(storage), summary};
        capacity = summary.count;
    }
}

template <Coordinate Real>
Summary Sampler::sample_into(const Box2& box, const Options& options, std::span<Point2<Real>> out) {
    return state_->run_into(box, options, {out.data(), out.size(), detail::precision_of<Real>});
}

template <Coordinate Real>
Summary Sampler::sample_into(const Box2& box, const Options& options, DeviceSpan<Real> out) {
    if (options.backend == Backend::cpu) {
        throw InvalidRequest("the cpu backend cannot write to device memory: use cuda or auto");
    }
    return state_->run_into(box, options,
                            {out.data, out.capacity, detail::precision_of<Real>, true});
}

template Points<float> Sampler::sample(const Box2&, const Options&);
template Points<double> Sampler::sample(const Box2&, const Options&);
template Summary Sampler::sample_into(const Box2&, const Options&, std::span<Point2<float>>);
template Summary Sampler::sample_into(const Box2&, const Options&, std::span<Point2<double>>);
template Summary Sampler::sample_into(const Box2&, const Options&, DeviceSpan<float>);
template Summary Sampler::sample_into(const Box2&, const Options&, DeviceSpan<double>);

std::uint64_t count_bound(const Box2& box, const Options& options) {
    const Job job(box, options, detail::Precision::float32);
    job.check_size(0x1p56, "any machine can address");
    return job.count_bound();
}

std::vector<BackendStatus> backends() {
    BackendStatus cuda{.backend = Backend::cuda, .detail = ""};
    try {
        cuda.detail = detail::make_cuda_engine()->description();
        cuda.available = true;
    } catch (const Error& error) {
        cuda.detail = error.what();
    }
    detail::CpuEngine cpu;
    cpu.use_threads(detail::thread_count(0));
    return {cuda, {Backend::cpu, true, cpu.description()}};
}

std::string_view version() {
    return DARTFIELD_VERSION;
}

}  // namespace dartfield
