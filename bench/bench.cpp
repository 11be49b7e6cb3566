#include "bench/bench.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "apps/samplers.hpp"
#include "bench/analysis_job.hpp"
#include "bench/cloud_jobs.hpp"
#include "bench/scenes.hpp"
#include "bench/space_jobs.hpp"
#include "bench/stipple_job.hpp"
#include "bench/timing.hpp"
#include "sampler/exact_count.hpp"
#include "sampler/threads.hpp"

namespace dartfield::bench {
namespace {

struct Job {
    const char* name;
    double points;
    TimeJob* time = into_reused_host_memory;
    Boundary boundary = Boundary::hard;
    bool is_exact_count = false;
    /// Width over height.
    double aspect = 1;
    /// If set, it chooses the radius.
    MakeScene* make_scene = nullptr;
};

/// The preparation of each map and polygon is timed with it.
void add_scenes(std::vector<Job>& jobs, double points, TimeJob* time) {
    const auto add = [&](const char* name, MakeScene* make_scene, double own_points) {
        jobs.push_back(
            {.name = name, .points = own_points, .time = time, .make_scene = make_scene});
    };
    add("density, a picture", density_picture, points);
    add("density, radii 100:1", density_cliff, points);
    add("spacing, radii 100:1", spacing_cliff, points);
    add("polygon of 100,000 edges", coast, 1e7);
    add("islands far apart", islands, 1e6);
    add("mask", masked_picture, points);
    add("around fixed points", around_fixed_points, points);
    add("three classes", three_classes, points);
    add("progressive", progressive_box, points);
}

void add_space(std::vector<Job>& jobs, double box_points, double other_points) {
    const auto add = [&](const char* name, TimeJob* time, double points) {
        jobs.push_back({.name = name, .points = points, .time = time, .is_exact_count = true});
    };
    add("3D box", box_in_space, box_points);
    add("3D density, 128^3 voxels", density_volume, other_points);
    add("solid of 100,000 triangles", solid, other_points);
    add("mesh of 100,000 triangles", surface, 1e6);
    add("mesh, density by vertex", shaded_surface, other_points);
}

std::vector<Job> cuda_jobs([[maybe_unused]] bool has_gl) {
    std::vector<Job> jobs;
#ifdef DARTFIELD_HAS_CUDA
    jobs = {
        {"box, on the device", 1e4, into_device_memory},
        {"box, on the device", 1e6, into_device_memory},
        {"box, on the device", 1e7, into_device_memory},
        {"box, on the device", 1e8, into_device_memory},
        {"periodic, on the device", 1e8, into_device_memory, Boundary::periodic},
        {"exact count, on the device", 1e8, into_device_memory, Boundary::hard, true},
        {"strip, on the device", 1e7, into_device_memory, Boundary::hard, false, 500},
        {"box, to reused host memory", 1e6},
        {"box, to reused host memory", 1e8},
        {"box, to new host memory", 1e8, into_new_host_memory},
        {"box, by graph launch", 1e4, by_graph_launch},
        {"box, by graph launch", 1e6, by_graph_launch},
        {"thin a scan, from the host", 2e7, thin_scan, Boundary::hard, true},
        {"thin a volume, from the host", 2e7, thin_volume, Boundary::hard, true},
        {"thin a scan, on the device", 2e7, thin_scan_on_device, Boundary::hard, true},
        {"thin a volume, on the device", 2e7, thin_volume_on_device, Boundary::hard, true},
    };
    add_scenes(jobs, 1e7, into_device_memory);
    add_space(jobs, 1e7, 1e7);
#endif
#ifdef DARTFIELD_HAS_GL
    if (has_gl) jobs.push_back({"box, into a GL buffer", 1e6, into_gl_buffer});
#endif
    return jobs;
}

std::vector<Job> cpu_jobs() {
    std::vector<Job> jobs{
        {"box", 1e3},
        {"box", 1e6},
        {"box", 1e7},
        {"box", 1e8},
        {"periodic", 1e7, into_reused_host_memory, Boundary::periodic},
        {"exact count", 1e7, into_reused_host_memory, Boundary::hard, true},
        {"strip", 1e7, into_reused_host_memory, Boundary::hard, false, 500},
        {"box, to new memory", 1e7, into_new_host_memory},
        {"stipple, 12 MP JPEG to SVG", 1e5, photograph_to_svg, Boundary::hard, true},
        {"analyze, to a PNG report", 1e6, analysis_to_png},
        {"thin a scan", 2e6, thin_scan, Boundary::hard, true},
        {"thin a volume", 2e6, thin_volume, Boundary::hard, true},
    };
    add_scenes(jobs, 1e6, into_reused_host_memory);
    add_space(jobs, 1e6, 3e5);
    return jobs;
}

std::vector<Job> raster_jobs() {
    return {{"box", 1e4}, {"box", 2.5e5}, {"box", 2.5e6}, {"box", 2.5e7}};
}

Row time_job(Sampler& sampler, const Job& job, Backend backend, int threads) {
    const Box2 box{.high = {job.aspect, 1}};
    Scene scene;
    Options& options = scene.options;
    options = {.boundary = job.boundary, .backend = backend, .threads = threads};
    const auto count = static_cast<std::uint64_t>(job.points);
    if (job.make_scene != nullptr) {
        job.make_scene(scene, job.points);
    } else if (job.is_exact_count) {
        options.count = count;
    } else {
        options.radius =
            detail::first_radius({box, job.boundary, detail::Precision::float32}, count);
    }
    Row row = job.time(sampler, box, options);
    row.job = job.name;
    row.backend = backend;
    row.threads = threads;
    return row;
}

/// Of those that are wanted. Asking starts CUDA and GL, so `cpu` alone is not asked about.
std::vector<Backend> working_backends(Backend wanted) {
    if (wanted == Backend::cpu) return {wanted};
    std::vector<Backend> working;
    for (const BackendStatus& status : all_backends()) {
        if (status.backend == wanted && !status.available) throw BackendUnavailable(status.detail);
        if (status.available) working.push_back(status.backend);
    }
    return working;
}

}  // namespace

void run(const Settings& settings, const std::function<void(const Row&)>& report) {
    const std::vector<Backend> working = working_backends(settings.backend);
    const auto works = [&](Backend backend) { return std::ranges::count(working, backend) > 0; };
    // `most_points` keeps the whole table to a minute or two.
    const auto time_jobs = [&](const std::vector<Job>& jobs, Backend backend, int threads,
                               double most_points) {
        if (!works(backend) ||
            (settings.backend != Backend::automatic && settings.backend != backend))
            return;
        Sampler sampler = full_sampler();
        for (const Job& job : jobs) {
            if (job.points <= std::min(most_points, settings.max_points))
                report(time_job(sampler, job, backend, threads));
        }
    };
    const int threads = detail::thread_count(settings.threads);
    constexpr double points_per_thread = 1.25e7;
    time_jobs(cuda_jobs(works(Backend::raster)), Backend::cuda, threads, HUGE_VAL);
    time_jobs(raster_jobs(), Backend::raster, threads, works(Backend::cuda) ? HUGE_VAL : 1e6);
    time_jobs(cpu_jobs(), Backend::cpu, 1, points_per_thread);
    if (threads > 1) time_jobs(cpu_jobs(), Backend::cpu, threads, threads * points_per_thread);
}

}  // namespace dartfield::bench
