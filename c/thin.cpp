// Thinning clouds.
#include "c/request.hpp"
#include "c/status.hpp"

using namespace dartfield;
using namespace dartfield::c;

struct dartfield_thinned {
    std::vector<std::uint64_t> indices;
};

namespace {

/// Calls `action` with the sampler, the cloud and the options.
template <typename Action>
auto with_cloud(dartfield_sampler* sampler, const dartfield_cloud_span* cloud,
                const dartfield_options* options, const Action& action) {
    const auto call = [&]<Coordinate Real>(Real, Sampler& self, const Cloud& points,
                                           const Options& how) {
        // Reading floats as doubles would run past their end.
        if (std::same_as<Real, float> && !points.is_float32) {
            throw InvalidRequest(
                "the options' dtype is f32, but the cloud's is f64: set only the cloud's");
        }
        return action(self, points, how);
    };
    return with_request(sampler, to_cloud(cloud, "cloud"), options, call);
}

dartfield_status thin_into(Memory memory, dartfield_sampler* sampler,
                           const dartfield_cloud_span* cloud, const dartfield_options* options,
                           uint64_t* out, size_t bytes, dartfield_summary* summary) {
    const auto call = [&](Sampler& self, const auto&... request) {
        dartfield_summary& result = required(summary, "summary");
        const std::span room = required_array(out, bytes / sizeof *out, "out");
        result = to_c(self.thin_into(request..., {room.data(), room.size(), memory}));
    };
    return guarded([&] { with_cloud(sampler, cloud, options, call); });
}

}  // namespace

dartfield_status dartfield_thin(dartfield_sampler* sampler, const dartfield_cloud_span* cloud,
                                const dartfield_options* options, dartfield_thinned** thinned,
                                dartfield_summary* summary) {
    const auto call = [&](Sampler& self, const auto&... request) {
        dartfield_summary& result = required(summary, "summary");
        Thinned kept = self.thin(request...);
        result = to_c(kept.summary);
        return std::move(kept.indices);
    };
    return create(thinned, "thinned", [&] { return with_cloud(sampler, cloud, options, call); });
}

const uint64_t* dartfield_thinned_indices(const dartfield_thinned* thinned) {
    return thinned ? data_or_null(thinned->indices) : nullptr;
}

void dartfield_thinned_destroy(dartfield_thinned* thinned) {
    delete thinned;
}

dartfield_status dartfield_thin_into(dartfield_sampler* sampler, const dartfield_cloud_span* cloud,
                                     const dartfield_options* options, uint64_t* out, size_t bytes,
                                     dartfield_summary* summary) {
    return thin_into(Memory::host, sampler, cloud, options, out, bytes, summary);
}

dartfield_status dartfield_thin_into_device(dartfield_sampler* sampler,
                                            const dartfield_cloud_span* cloud,
                                            const dartfield_options* options, uint64_t* out,
                                            size_t bytes, dartfield_summary* summary) {
    return thin_into(Memory::device, sampler, cloud, options, out, bytes, summary);
}
