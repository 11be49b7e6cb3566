#include "bench/bench.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <span>
#include <vector>

#include "dartfield/dartfield.hpp"
#include "sampler/cpu/cpu_engine.hpp"
#include "sampler/exact_count.hpp"

#ifdef DARTFIELD_HAS_CUDA
#include "sampler/cuda/runtime.cuh"
#endif

namespace dartfield::bench {
namespace {

enum class Output : std::uint8_t { device, reused_host, new_host };

struct Job {
    const char* name;
    double points;
    Output output = Output::reused_host;
    Boundary boundary = Boundary::hard;
    bool is_exact_count = false;
    /// Width over height.
    double aspect = 1;
};

constexpr std::array cuda_jobs{
    Job{"box, on the device", 1e4, Output::device},
    Job{"box, on the device", 1e6, Output::device},
    Job{"box, on the device", 1e8, Output::device},
    Job{"periodic, on the device", 1e8, Output::device, Boundary::periodic},
    Job{"exact count, on the device", 1e8, Output::device, Boundary::hard, true},
    Job{"strip, on the device", 1e7, Output::device, Boundary::hard, false, 500},
    Job{"box, to reused host memory", 1e6},
    Job{"box, to reused host memory", 1e8},
    Job{"box, to new host memory", 1e8, Output::new_host},
};

constexpr std::array cpu_jobs{
    Job{"box", 1e3},
    Job{"box", 1e6},
    Job{"box", 1e7},
    Job{"box", 1e8},
    Job{"periodic", 1e7, Output::reused_host, Boundary::periodic},
    Job{"exact count", 1e7, Output::reused_host, Boundary::hard, true},
    Job{"strip", 1e7, Output::reused_host, Boundary::hard, false, 500},
    Job{"box, to new memory", 1e7, Output::new_host},
};

/// Keeps the whole table to about a minute.
constexpr double max_points_per_thread = 1.25e7;

/// Runs once to warm up, and then at least three times and for at least half a second.
template <typename Run>
Row median_of_runs(Options options, Run run) {
    using Clock = std::chrono::steady_clock;
    static_cast<void>(run(options));
    std::vector<Row> rows;
    for (double total = 0; rows.size() < 3 || rows.size() % 2 == 0 || total < 0.5;) {
        ++options.seed;
        Row& row = rows.emplace_back();
        const Clock::time_point start = Clock::now();
        row.count = run(options).count;
        row.seconds = std::chrono::duration<double>(Clock::now() - start).count();
        total += row.seconds;
    }
    std::ranges::sort(rows, {}, &Row::seconds);
    Row median = rows[rows.size() / 2];
    median.runs = static_cast<int>(rows.size());
    return median;
}

Row time_runs(Sampler& sampler, Output output, const Box2& box, const Options& first) {
    const std::uint64_t room = count_bound(box, first);
    const auto time_into = [&](auto out) {
        return median_of_runs(first, [&](const Options& options) {
            return sampler.sample_into<float>(box, options, out);
        });
    };
#ifdef DARTFIELD_HAS_CUDA
    if (output == Output::device) {
        detail::cuda::DeviceBuffer<Point2<float>> buffer;
        return time_into(DeviceSpan<float>{buffer.reserve(room), room});
    }
#endif
    if (output == Output::reused_host) {
        std::vector<Point2<float>> buffer(room);
        return time_into(std::span(buffer));
    }
    return median_of_runs(first, [&](const Options& options) {
        return sampler.sample<float>(box, options).summary();
    });
}

Row time_job(Sampler& sampler, const Job& job, Backend backend, int threads) {
    const Box2 box{.high = {job.aspect, 1}};
    Options options{.boundary = job.boundary, .backend = backend, .threads = threads};
    const auto count = static_cast<std::uint64_t>(job.points);
    if (job.is_exact_count) {
        options.count = count;
    } else {
        options.radius =
            detail::first_radius({box, job.boundary, detail::Precision::float32}, count);
    }
    Row row = time_runs(sampler, job.output, box, options);
    row.job = job.name;
    row.backend = backend;
    row.threads = threads;
    return row;
}

bool has_cuda(Backend wanted) {
    if (wanted == Backend::cpu) return false;
    const std::vector<BackendStatus> all = backends();
    const BackendStatus& cuda = *std::ranges::find(all, Backend::cuda, &BackendStatus::backend);
    if (wanted == Backend::cuda && !cuda.available) throw BackendUnavailable(cuda.detail);
    return cuda.available;
}

}  // namespace

void run(const Settings& settings, const std::function<void(const Row&)>& report) {
    Sampler sampler;
    const auto time_jobs = [&](std::span<const Job> jobs, Backend backend, int threads) {
        const double most = backend == Backend::cpu ? threads * max_points_per_thread : HUGE_VAL;
        for (const Job& job : jobs) {
            if (job.points > std::min(most, settings.max_points)) continue;
            report(time_job(sampler, job, backend, threads));
        }
    };
    const int threads = detail::thread_count(settings.threads);
    if (has_cuda(settings.backend)) time_jobs(cuda_jobs, Backend::cuda, threads);
    if (settings.backend == Backend::cuda) return;
    time_jobs(cpu_jobs, Backend::cpu, 1);
    if (threads > 1) time_jobs(cpu_jobs, Backend::cpu, threads);
}

}  // namespace dartfield::bench
