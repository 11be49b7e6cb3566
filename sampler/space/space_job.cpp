#include "sampler/space/space_job.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "dartfield/error.hpp"
#include "sampler/cpu/cpu_executor.hpp"
#include "sampler/host_memory.hpp"
#include "sampler/maps/layout.hpp"
#include "sampler/space/domains/mesh.hpp"
#include "sampler/text.hpp"
#include "sampler/validate.hpp"

namespace dartfield::detail::space {
namespace {

/// About the most that a point takes while it is sampled.
constexpr double bytes_in_a_volume = 400;
constexpr double bytes_on_a_surface = 800;
constexpr double bytes_for_a_density = 400;

void check_mesh(const Mesh& mesh) {
    check_layout(mesh.vertices, "the mesh's list of vertices");
    if (mesh.vertices.dimension != 3)
        throw InvalidRequest("the mesh's vertices have 2 coordinates: give 3");
    if (mesh.triangle_count == 0 || mesh.triangles == nullptr)
        throw InvalidRequest(
            "the mesh has no triangles: give some, or thin its vertices as a cloud");
    if (mesh.triangle_count > max_triangles) {
        throw InvalidRequest("the mesh has " + std::to_string(mesh.triangle_count) +
                             " triangles: give at most " + std::to_string(max_triangles));
    }
}

void check_solid(const Solid& solid, const Options& options) {
    refuse_options(options, "a solid", {Option::boundary});
    check_mesh(solid.mesh);
    if (solid.box) dartfield::validate(*solid.box);
    if (std::isfinite(solid.inset) && solid.inset >= 0) return;
    throw InvalidRequest("the inset is " + exact_text(solid.inset) +
                         ": give a finite number, 0 or more");
}

/// No packing of a box is denser than Kepler's, since boxes fill space.
double densest_count(const Block& block, double radius) {
    double count = std::numbers::sqrt2;
    for (const double side : block.sides()) count *= std::min(side / radius, 1e100) + 1;
    return count;
}

/// Of about a thousand triangles, spread over a mesh that has not been checked.
struct Probe {
    Block bounds;
    double area = 0;
};

Probe probe(const Mesh& mesh) {
    CpuExecutor executor;
    Array<std::byte> unused;
    const Triangles triangles{import_cloud(executor, mesh.vertices, "", unused), mesh.triangles,
                              static_cast<Index>(mesh.triangle_count)};
    const Index step = triangles.count / 1024 | 1;
    Probe found;
    for (Index face = 0; face < triangles.count; face += step) {
        if (std::ranges::max(mesh.triangles[face]) >= mesh.vertices.count) continue;
        const Corners corners = triangles[face];
        found.bounds = found.bounds + bounds_of(corners);
        found.area += step * 0.5 * length(cross(corners[1] - corners[0], corners[2] - corners[0]));
    }
    return found;
}

}  // namespace

SpaceJob::SpaceJob(const Domain3& domain, const Options& options, Precision precision)
    : domain_(domain), options_(options), precision_(precision) {
    refuse_options(
        options, "a domain in space",
        {Option::classes, Option::polygon, Option::spacing, Option::fixed, Option::raster});
    if (const auto* const box = std::get_if<Box3>(&domain)) dartfield::validate(*box);
    if (const auto* const solid = std::get_if<Solid>(&domain)) check_solid(*solid, options);
    if (const auto* const surface = std::get_if<Surface>(&domain)) {
        refuse_options(options, "a surface", {Option::boundary, Option::mask, Option::density});
        check_mesh(surface->mesh);
    }
    validate(options, 3);
}

const Mesh* SpaceJob::mesh() const {
    if (const auto* const solid = std::get_if<Solid>(&domain_)) return &solid->mesh;
    const auto* const surface = std::get_if<Surface>(&domain_);
    return surface != nullptr ? &surface->mesh : nullptr;
}

bool SpaceJob::has_density() const {
    const auto* const surface = std::get_if<Surface>(&domain_);
    return surface != nullptr ? surface->density != nullptr : options_.density.has_value();
}

bool SpaceJob::has_device_mesh() const {
    return mesh() != nullptr && mesh()->vertices.memory == Memory::device;
}

void SpaceJob::check_size(double points, bool on_device) const {
    // Asking the system would take longer than a small job does.
    if (points < 1e6) return;
    const bool is_surface = std::holds_alternative<Surface>(domain_);
    const double bytes = points * ((is_surface ? bytes_on_a_surface : bytes_in_a_volume) +
                                   (has_density() ? bytes_for_a_density : 0));
    // A device that is full says so by itself, and the CPU may then take over.
    const double memory = on_device ? HUGE_VAL : usable_memory();
    if (points <= max_space_points && bytes <= memory) return;
    const std::string cause =
        options_.radius ? "a radius of " + exact_text(*options_.radius) : "the request";
    if (points > 1e100) throw InvalidRequest(cause + " gives over 1e+100 points: ask for fewer");
    throw InvalidRequest(
        cause + " gives about " + rough_text(points) + " points, which would take " +
        size_text(bytes) + " to sample" +
        (points > max_space_points
             ? ", and a call in space makes at most " + rough_text(max_space_points)
             : ", more than the " + size_text(memory) + " of memory here") +
        ": ask for fewer");
}

double SpaceJob::rough_work() const {
    constexpr double work_per_point = 10;
    constexpr double work_per_triangle = 4;
    const double triangles = mesh() != nullptr ? static_cast<double>(mesh()->triangle_count) : 0;
    double points = static_cast<double>(options_.count.value_or(0));
    if (options_.radius && mesh() == nullptr) {
        points = expected_count(std::get<Box3>(domain_), options_.boundary, *options_.radius);
    } else if (options_.radius) {
        const auto [bounds, area] = probe(*mesh());
        points = area / *options_.radius / *options_.radius;
        if (std::holds_alternative<Solid>(domain_))
            points += densest_count(bounds, *options_.radius) / 8;
    }
    // A NaN is the mesh's to report.
    return (points >= 0 ? work_per_point * points : 0) + work_per_triangle * triangles;
}

std::uint64_t SpaceJob::most_points() const {
    if (options_.count) return *options_.count;
    const double radius = *options_.radius;
    double most = HUGE_VAL;
    if (const auto* const box = std::get_if<Box3>(&domain_)) {
        most = densest_count({box->low, box->high}, radius);
    } else if (has_device_mesh()) {
        throw InvalidRequest(
            "a bound needs the mesh, which is on the device: ask with a copy on the host");
    } else {
        CpuExecutor executor;
        executor.begin(options_);
        const LoadedMesh loaded = load_mesh(executor, *mesh());
        const auto* const surface = std::get_if<Surface>(&domain_);
        most = densest_count(loaded.extent.bounds, radius) *
               (surface != nullptr && surface->is_two_sided ? HUGE_VAL : 1);
        if (surface != nullptr) {
            // Oler's inequality, for each triangle.
            most = std::min(most, executor.sum<double>(loaded.facets.size(), [&](Index face) {
                const Facet& facet = loaded.facets.data()[face];
                const double count = 2 / std::numbers::sqrt3 * facet.area() / radius / radius +
                                     (facet.length + facet.height) / radius + 1;
                return facet.has_area() ? std::floor(count) : 0;
            }));
        }
    }
    // Past this, a call is refused or cannot have filled its lists.
    return static_cast<std::uint64_t>(std::min(most, 0x1p32));
}

double expected_count(const Box3& box, Boundary boundary, double radius) {
    // Each pair of walls adds room, and a box that is much thinner than a radius is a plane.
    const double walls = boundary == Boundary::hard ? 2 * points_per_wall / points_per_volume : 0;
    const double least = boundary == Boundary::open ? 0 : points_per_area / points_per_volume;
    double count = points_per_volume;
    for (const double side : box.high - box.low)
        count *= std::max(std::min(side / radius, 1e100) + walls, least);
    return count;
}

}  // namespace dartfield::detail::space
