// Sampling into new host memory, and reading the handle that owns it.
#include "c/points.hpp"

#include "c/request.hpp"
#include "c/status.hpp"

using namespace dartfield;
using namespace dartfield::c;

namespace {

/// Calls `read` with the points in whichever type they have. NULL gives NULL.
template <typename Result, typename Handle, typename Read>
Result* visit_points(Handle* handle, const Read& read) {
    return handle ? std::visit<Result*>(read, handle->points) : nullptr;
}

}  // namespace

dartfield_status dartfield_sample(dartfield_sampler* sampler, const dartfield_domain* domain,
                                  const dartfield_options* options, dartfield_points** points,
                                  dartfield_summary* summary) {
    const auto call = [&]<Coordinate Real>(Real, Sampler& self, const auto&... request) {
        dartfield_summary& result = required(summary, "summary");
        auto made = self.sample<Real>(request...);
        result = to_c(made.summary());
        return dartfield_points{std::move(made)};
    };
    return create(points, "points",
                  [&] { return with_any_request(sampler, domain, options, call); });
}

void* dartfield_points_data(dartfield_points* points) {
    return visit_points<void>(points, [](auto& made) { return made.data(); });
}

const void* dartfield_points_radii(const dartfield_points* points) {
    return visit_points<const void>(points, [](auto& made) { return data_or_null(made.radii()); });
}

const uint8_t* dartfield_points_classes(const dartfield_points* points) {
    return visit_points<const uint8_t>(points,
                                       [](auto& made) { return data_or_null(made.classes()); });
}

const uint32_t* dartfield_points_faces(const dartfield_points* points) {
    return visit_points<const uint32_t>(points,
                                        [](auto& made) { return data_or_null(made.faces()); });
}

const void* dartfield_points_uv(const dartfield_points* points) {
    return visit_points<const void>(points, [](auto& made) { return data_or_null(made.uv()); });
}

const void* dartfield_points_normals(const dartfield_points* points) {
    return visit_points<const void>(points,
                                    [](auto& made) { return data_or_null(made.normals()); });
}

void dartfield_points_destroy(dartfield_points* points) {
    delete points;
}
