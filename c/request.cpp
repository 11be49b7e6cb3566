#include "c/request.hpp"

#include "c/map.hpp"
#include "c/polygon.hpp"

namespace dartfield::c {
namespace {

std::vector<Class> to_classes(const dartfield_class* classes, std::size_t count) {
    std::vector<Class> result;
    for (const dartfield_class& element : required_array(classes, count, "classes")) {
        const dartfield_class& given = required_struct(&element, "classes");
        result.push_back({.radius = given.radius, .count = unless_zero(given.count)});
    }
    return result;
}

}  // namespace

OwnedOptions::OwnedOptions(const dartfield_options* options) {
    const dartfield_options& given = required_struct(options, "options");
    const auto distances =
        required_array(given.class_distances, given.class_distance_count, "class_distances");
    rings_ = to_rings(given.polygon, given.ring_count);
    options_ = {.radius = unless_zero(given.radius),
                .count = unless_zero(given.count),
                .classes = to_classes(given.classes, given.class_count),
                .class_distances = std::vector(distances.begin(), distances.end()),
                .boundary = to_boundary(given.boundary),
                .polygon = rings_,
                .mask = to_map(given.mask, "mask"),
                .density = to_map(given.density, "density"),
                .spacing = to_map(given.spacing, "spacing"),
                .fixed = required_points(given.fixed, given.fixed_count, "fixed"),
                .fixed_3d = required_points<3>(given.fixed_3d, given.fixed_3d_count, "fixed_3d"),
                .progressive = given.progressive,
                .seed = given.seed,
                .backend = to_backend(given.backend),
                .device = to_device(given.device),
                .stream = static_cast<CUstream_st*>(given.stream),
                .threads = given.threads,
                .progress = to_progress(given.progress),
                .stop = to_stop_token(given.stop)};
}

}  // namespace dartfield::c
