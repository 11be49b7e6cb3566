#include "bench/space_jobs.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <vector>

#ifdef DARTFIELD_HAS_CUDA
#include "sampler/cuda/runtime.cuh"
#endif

namespace dartfield::bench {
namespace {

struct Torus {
    std::vector<Point3<double>> vertices;
    std::vector<Triangle> triangles;
    std::vector<float> density;

    Torus() {
        constexpr std::uint32_t rings = 320;
        constexpr std::uint32_t steps = 157;
        const auto vertex = [](std::uint32_t ring, std::uint32_t step) {
            return ring % rings * steps + step % steps;
        };
        for (std::uint32_t ring = 0; ring < rings; ++ring) {
            for (std::uint32_t step = 0; step < steps; ++step) {
                const double around = 2 * std::numbers::pi * ring / rings;
                const double over = 2 * std::numbers::pi * step / steps;
                const double tube = 0.4 + 0.05 * std::sin(7 * around) * std::sin(5 * over);
                const double out = 1 + tube * std::cos(over);
                vertices.push_back(
                    {out * std::cos(around), out * std::sin(around), tube * std::sin(over)});
                density.push_back(static_cast<float>(0.5 + 0.5 * std::sin(3 * around)));
                const std::uint32_t opposite = vertex(ring + 1, step + 1);
                triangles.push_back({vertex(ring, step), vertex(ring + 1, step), opposite});
                triangles.push_back({vertex(ring, step), opposite, vertex(ring, step + 1)});
            }
        }
    }

    [[nodiscard]] Mesh mesh() const {
        return {cloud_of(vertices), triangles.data(), triangles.size()};
    }
};

/// The points, and after them a surface's columns.
constexpr std::size_t floats_per_row = 3 + 3 + 2 + 1;

Columns<float> columns_in(float* rows, std::size_t room, const Domain3& domain) {
    if (!std::holds_alternative<Surface>(domain)) return {};
    return {.faces = reinterpret_cast<std::uint32_t*>(rows + 8 * room),
            .uv = reinterpret_cast<Point2<float>*>(rows + 6 * room),
            .normals = reinterpret_cast<Point3<float>*>(rows + 3 * room)};
}

Row time_domain(Sampler& sampler, const Domain3& domain, Options options) {
    const std::size_t room = *options.count + *options.count / 8;
    options.radius = sampler.sample<float>(domain, options).summary().radius;
    options.count.reset();
    const auto time_into = [&](auto out, float* rows) {
        return median_of_runs(options, [&](const Options& next) {
            return sampler.sample_into(domain, next, out, columns_in(rows, room, domain)).count;
        });
    };
#ifdef DARTFIELD_HAS_CUDA
    if (options.backend == Backend::cuda) {
        detail::cuda::DeviceBuffer<float> buffer;
        float* const rows = buffer.reserve(floats_per_row * room);
        return time_into(DeviceSpan<float, 3>{reinterpret_cast<Point3<float>*>(rows), room}, rows);
    }
#endif
    std::vector<float> rows(floats_per_row * room);
    return time_into(std::span(reinterpret_cast<Point3<float>*>(rows.data()), room), rows.data());
}

}  // namespace

Row box_in_space(Sampler& sampler, const Box2& /*box*/, const Options& options) {
    return time_domain(sampler, Box3{}, options);
}

Row density_volume(Sampler& sampler, const Box2& /*box*/, const Options& options) {
    constexpr int side = 128;
    std::vector<float> voxels(std::size_t{side} * side * side);
    for (int index = 0; index < std::ssize(voxels); ++index) {
        const auto along = [](int voxel) { return (voxel % side + 0.5) / side - 0.5; };
        const double x = along(index);
        const double distance = std::hypot(x, along(index / side), along(index / side / side));
        voxels[index] =
            static_cast<float>(std::exp(-12 * distance * distance) * (x > 0.2 ? 0.1 : 1));
    }
    Options mapped = options;
    mapped.density = Map{.data = voxels.data(), .width = side, .height = side, .layers = side};
    return time_domain(sampler, Box3{}, mapped);
}

Row solid(Sampler& sampler, const Box2& /*box*/, const Options& options) {
    const Torus torus;
    return time_domain(sampler, Solid{torus.mesh()}, options);
}

Row surface(Sampler& sampler, const Box2& /*box*/, const Options& options) {
    const Torus torus;
    return time_domain(sampler, Surface{torus.mesh()}, options);
}

Row shaded_surface(Sampler& sampler, const Box2& /*box*/, const Options& options) {
    const Torus torus;
    return time_domain(sampler, Surface{torus.mesh(), torus.density.data()}, options);
}

}  // namespace dartfield::bench
