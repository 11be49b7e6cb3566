#include "bench/cloud_jobs.hpp"

#include <cmath>
#include <cstddef>
#include <random>
#include <span>
#include <vector>

#ifdef DARTFIELD_HAS_CUDA
#include "sampler/cuda/runtime.cuh"
#endif

namespace dartfield::bench {
namespace {

constexpr double points_per_kept = 20;

template <Coordinate Real>
struct Specimen {
    std::vector<Point3<Real>> points;
    double radius;
};

Specimen<double> make_scan(std::size_t count) {
    constexpr double side = 1000;
    const auto line_length = static_cast<std::size_t>(std::sqrt(count));
    const double step = side / static_cast<double>(line_length);
    Specimen<double> scan{{}, step * std::sqrt(0.6 * points_per_kept)};
    scan.points.reserve(count);
    std::mt19937_64 bits(1);
    std::uniform_real_distribution<double> jitter;
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t line = index / line_length;
        const double x = (static_cast<double>(index % line_length) + jitter(bits)) * step;
        const double y = (static_cast<double>(line) + jitter(bits)) * step;
        scan.points.push_back(
            {500'000 + x, 4'500'000 + y, 300 + 60 * std::sin(x / 140) * std::cos(y / 200)});
    }
    return scan;
}

Specimen<float> make_volume(std::size_t count) {
    Specimen<float> volume{std::vector<Point3<float>>(count),
                           std::cbrt(0.55 * points_per_kept / static_cast<double>(count))};
    std::mt19937 bits(1);
    std::uniform_real_distribution<float> anywhere;
    for (Point3<float>& point : volume.points)
        point = {anywhere(bits), anywhere(bits), anywhere(bits)};
    return volume;
}

Options with_radius(Options options, double radius) {
    options.count.reset();
    options.radius = radius;
    return options;
}

template <Coordinate Real>
Row from_the_host(Sampler& sampler, const Specimen<Real>& specimen, const Options& options) {
    return median_of_runs(with_radius(options, specimen.radius), [&](const Options& next) {
        static_cast<void>(sampler.thin(cloud_of(specimen.points), next));
        return specimen.points.size();
    });
}

}  // namespace

Row thin_scan(Sampler& sampler, const Box2& /*box*/, const Options& options) {
    return from_the_host(sampler, make_scan(*options.count), options);
}

Row thin_volume(Sampler& sampler, const Box2& /*box*/, const Options& options) {
    return from_the_host(sampler, make_volume(*options.count), options);
}

#ifdef DARTFIELD_HAS_CUDA

namespace {

template <Coordinate Real>
Row on_the_device(Sampler& sampler, const Specimen<Real>& specimen, const Options& options) {
    namespace cuda = detail::cuda;
    Cloud cloud = cloud_of(specimen.points);
    cuda::DeviceBuffer<Point3<Real>> points;
    cuda::check(cudaMemcpy(points.reserve(cloud.count), cloud.data,
                           std::span(specimen.points).size_bytes(), cudaMemcpyDefault),
                "timing");
    cloud.data = points.data();
    cloud.memory = Memory::device;
    cuda::DeviceBuffer<std::uint64_t> indices;
    const IndexSpan out{indices.reserve(cloud.count), cloud.count, Memory::device};
    return median_of_runs(with_radius(options, specimen.radius), [&](const Options& next) {
        sampler.thin_into(cloud, next, out);
        return cloud.count;
    });
}

}  // namespace

Row thin_scan_on_device(Sampler& sampler, const Box2& /*box*/, const Options& options) {
    return on_the_device(sampler, make_scan(*options.count), options);
}

Row thin_volume_on_device(Sampler& sampler, const Box2& /*box*/, const Options& options) {
    return on_the_device(sampler, make_volume(*options.count), options);
}

#endif

}  // namespace dartfield::bench
