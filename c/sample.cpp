// Samplers, stops, and the calls that sample into host or device memory.
#include <cstddef>
#include <variant>

#include "c/gl.hpp"
#include "c/request.hpp"
#include "c/status.hpp"

using namespace dartfield;
using namespace dartfield::c;

struct dartfield_points {
    std::variant<Points<double>, Points<float>> points;
};

static_assert(gl::Context{DARTFIELD_CONTEXT_HEADLESS} == gl::Context::headless &&
              gl::Context{DARTFIELD_CONTEXT_CURRENT} == gl::Context::current);

// Kernels write the C++ summary where the caller reads the C one.
static_assert(sizeof(dartfield_device_summary) == sizeof(DeviceSummary) &&
              offsetof(dartfield_device_summary, needed) == offsetof(DeviceSummary, needed) &&
              offsetof(dartfield_device_summary, status) == offsetof(DeviceSummary, status));
static_assert(DeviceStatus{DARTFIELD_DEVICE_OK} == DeviceStatus::ok &&
              DeviceStatus{DARTFIELD_DEVICE_TOO_SMALL} == DeviceStatus::too_small &&
              DeviceStatus{DARTFIELD_DEVICE_FAILED} == DeviceStatus::failed);

namespace {

template <Coordinate Real>
std::span<Point2<Real>> host_span(void* out, size_t bytes) {
    return required_array(static_cast<Point2<Real>*>(out), bytes / sizeof(Point2<Real>), "out");
}

template <Coordinate Real>
DeviceSpan<Real> device_span(void* out, size_t bytes) {
    const auto room = host_span<Real>(out, bytes);
    return {room.data(), room.size()};
}

StreamCall to_stream_call(const dartfield_stream_call* call) {
    const dartfield_stream_call& given = required_struct(call, "call");
    return {.summary = reinterpret_cast<DeviceSummary*>(given.summary),
            .seed = given.seed,
            .stream = static_cast<CUstream_st*>(given.stream)};
}

}  // namespace

dartfield_status dartfield_stop_create(dartfield_stop** stop) {
    return create(stop, "stop", [] { return std::stop_source(); });
}

dartfield_status dartfield_stop_request(dartfield_stop* stop) {
    return guarded([&] { required(stop, "stop").source.request_stop(); });
}

void dartfield_stop_destroy(dartfield_stop* stop) {
    delete stop;
}

dartfield_status dartfield_count_bound(const dartfield_domain* domain,
                                       const dartfield_options* options, uint64_t* count) {
    return guarded(
        [&] { required(count, "count") = count_bound(to_box(domain), to_options(options)); });
}

dartfield_status dartfield_sampler_create(dartfield_context context, dartfield_sampler** sampler) {
    return create(sampler, "sampler", [&] {
        check_choice(context, DARTFIELD_CONTEXT_CURRENT, "context");
        return c::make_sampler(static_cast<gl::Context>(context));
    });
}

void dartfield_sampler_destroy(dartfield_sampler* sampler) {
    delete sampler;
}

dartfield_status dartfield_sample(dartfield_sampler* sampler, const dartfield_domain* domain,
                                  const dartfield_options* options, dartfield_points** points,
                                  dartfield_summary* summary) {
    const auto call = [&]<Coordinate Real>(Real, Sampler& self, const auto&... request) {
        dartfield_summary& result = required(summary, "summary");
        Points<Real> made = self.sample<Real>(request...);
        result = to_c(made.summary());
        return dartfield_points{std::move(made)};
    };
    return create(points, "points", [&] { return with_request(sampler, domain, options, call); });
}

void* dartfield_points_data(dartfield_points* points) {
    if (!points) return nullptr;
    if (auto* floats = std::get_if<Points<float>>(&points->points)) return floats->data();
    return std::get<Points<double>>(points->points).data();
}

void dartfield_points_destroy(dartfield_points* points) {
    delete points;
}

dartfield_status dartfield_sample_into(dartfield_sampler* sampler, const dartfield_domain* domain,
                                       const dartfield_options* options, void* out, size_t bytes,
                                       dartfield_summary* summary) {
    const auto call = [&]<Coordinate Real>(Real, Sampler& self, const auto&... request) {
        dartfield_summary& result = required(summary, "summary");
        result = to_c(self.sample_into(request..., host_span<Real>(out, bytes)));
    };
    return guarded([&] { with_request(sampler, domain, options, call); });
}

dartfield_status dartfield_sample_into_device(dartfield_sampler* sampler,
                                              const dartfield_domain* domain,
                                              const dartfield_options* options, void* out,
                                              size_t bytes, dartfield_summary* summary) {
    const auto call = [&]<Coordinate Real>(Real, Sampler& self, const auto&... request) {
        dartfield_summary& result = required(summary, "summary");
        result = to_c(self.sample_into(request..., device_span<Real>(out, bytes)));
    };
    return guarded([&] { with_request(sampler, domain, options, call); });
}

dartfield_status dartfield_sample_async(dartfield_sampler* sampler, const dartfield_domain* domain,
                                        const dartfield_options* options, void* out, size_t bytes,
                                        const dartfield_stream_call* call) {
    const auto queue = [&]<Coordinate Real>(Real, Sampler& self, const auto&... request) {
        self.sample_async(request..., device_span<Real>(out, bytes), to_stream_call(call));
    };
    return guarded([&] { with_request(sampler, domain, options, queue); });
}
