#include "apps/view/work/inputs.hpp"

#include "io/cloud_point.hpp"
#include "io/write/scene/camera.hpp"

namespace dartfield::view {
namespace {

Box3 bounds_of(const Cloud& cloud) {
    if (cloud.count == 0) throw InvalidRequest("the file has no points");
    Box3 box{point_at(cloud, 0), point_at(cloud, 0)};
    for (std::size_t index = 1; index < cloud.count; ++index)
        io::extend(box, point_at(cloud, index));
    return box;
}

}  // namespace

Point3<double> point_at(const Cloud& cloud, std::size_t index) {
    return {io::coordinate_of(cloud, index, 0), io::coordinate_of(cloud, index, 1),
            cloud.dimension == 3 ? io::coordinate_of(cloud, index, 2) : 0};
}

const Mesh* Task::mesh() const {
    if (const auto* const solid = in_space<Solid>()) return &solid->mesh;
    const auto* const surface = in_space<Surface>();
    return surface != nullptr ? &surface->mesh : nullptr;
}

bool Task::has_density() const {
    const auto* const surface = in_space<Surface>();
    return options.density || (surface != nullptr && surface->density != nullptr);
}

Inputs::Inputs(const Request& request) {
    if (request.cloud) {
        read_cloud(request);
        return;
    }
    const Options& options = files_.emplace(request.sampling, true).options();
    const Task whole = task({.sampling = request.sampling});
    is_in_space_ = whole.plane_box() == nullptr;
    others_.assign(options.fixed_3d.begin(), options.fixed_3d.end());
    for (const auto [x, y] : options.fixed) others_.push_back({x, y, 0});
    if (is_in_space_) {
        bounds_ =
            whole.mesh() != nullptr ? bounds_of(whole.mesh()->vertices) : *whole.in_space<Box3>();
        return;
    }
    const auto& [low, high] = *whole.plane_box();
    bounds_ = {{low[0], low[1], 0}, {high[0], high[1], 0}};
    if (options.density)
        density_ = std::make_shared<Painting>(Painting::of(*options.density, false));
    if (options.mask) mask_ = std::make_shared<Painting>(Painting::of(*options.mask, true));
}

void Inputs::read_cloud(const Request& request) {
    if (names_a_domain(request.sampling) || request.sampling.dtype) {
        throw InvalidRequest(
            "a cloud takes the options of 'dartfield thin' alone: drop the domain, maps and type");
    }
    // The window may stay open while the file is written again.
    const Cloud cloud =
        table_.emplace(*request.cloud, request.sampling.options.threads, io::Hold::copied).cloud();
    bounds_ = bounds_of(cloud);
    is_in_space_ = bounds_.high[2] > bounds_.low[2];
    constexpr std::size_t most_shown = 200'000;
    for (std::size_t index = 0; index < cloud.count; index += cloud.count / most_shown + 1)
        others_.push_back(point_at(cloud, index));
}

Task Inputs::task(const Request& request) const {
    const Options& live = request.sampling.options;
    if (table_) return {table_->cloud(), live};

    Options options = files_->options();
    options.radius = live.radius;
    options.count = live.count;
    options.boundary = live.boundary;
    options.progressive = live.progressive;
    options.seed = live.seed;
    options.backend = live.backend;
    if (request.density) options.density = request.density->map();
    if (request.mask) options.mask = request.mask->map();
    if (files_->space() == nullptr)
        return {request.window.value_or(std::get<Box2>(*files_->box())), options};

    Domain3 domain = *files_->space();
    if (auto* const solid = std::get_if<Solid>(&domain))
        solid->inset = request.sampling.domain.inset.value_or(0);
    if (auto* const surface = std::get_if<Surface>(&domain))
        surface->is_two_sided = request.sampling.domain.two_sided;
    return {domain, options};
}

}  // namespace dartfield::view
