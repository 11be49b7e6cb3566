// Samplers, stops, and the calls that sample into the caller's host or device memory.
#include <cstddef>

#include "c/gl.hpp"
#include "c/request.hpp"
#include "c/status.hpp"

using namespace dartfield;
using namespace dartfield::c;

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

constexpr dartfield_columns no_columns{};

/// As many points as fit in `out` and in every column, since C++ takes one capacity for them all.
template <Coordinate Real, std::size_t Dimension>
auto room_for(void* out, size_t bytes, const dartfield_columns& columns) {
    using Point = std::array<Real, Dimension>;
    size_t room = bytes / sizeof(Point);
    if (columns.radii) room = std::min(room, columns.radii_bytes / sizeof(Real));
    if (columns.classes) room = std::min(room, columns.classes_bytes);
    if (columns.faces) room = std::min(room, columns.faces_bytes / sizeof(uint32_t));
    if (columns.uv) room = std::min(room, columns.uv_bytes / sizeof(Point2<Real>));
    if (columns.normals) room = std::min(room, columns.normals_bytes / sizeof(Point3<Real>));
    return required_array(static_cast<Point*>(out), room, "out");
}

template <Coordinate Real, std::size_t Dimension>
DeviceSpan<Real, Dimension> device_span(std::span<std::array<Real, Dimension>> room) {
    return {room.data(), room.size()};
}

template <Coordinate Real>
Columns<Real> to_columns(const dartfield_columns& columns) {
    return {.radii = static_cast<Real*>(columns.radii),
            .classes = columns.classes,
            .faces = columns.faces,
            .uv = static_cast<Point2<Real>*>(columns.uv),
            .normals = static_cast<Point3<Real>*>(columns.normals)};
}

dartfield_status sample_into(Memory memory, dartfield_sampler* sampler,
                             const dartfield_domain* domain, const dartfield_options* options,
                             void* out, size_t bytes, const dartfield_columns* columns,
                             dartfield_summary* summary) {
    const auto call = [&]<Coordinate Real, typename Domain>(
                          Real, Sampler& self, const Domain& where, const Options& how) {
        dartfield_summary& result = required(summary, "summary");
        const dartfield_columns& given = required_struct(columns, "columns");
        const auto room = room_for<Real, dimension_of<Domain>>(out, bytes, given);
        const Columns<Real> cpp_columns = to_columns<Real>(given);
        result = to_c(memory == Memory::host
                          ? self.sample_into(where, how, room, cpp_columns)
                          : self.sample_into(where, how, device_span(room), cpp_columns));
    };
    return guarded([&] { with_any_request(sampler, domain, options, call); });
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
    return guarded([&] {
        required(count, "count") = with_domain(domain, [&](const auto& cpp_domain) {
            return count_bound(cpp_domain, OwnedOptions(options).get());
        });
    });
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

dartfield_status dartfield_sample_into(dartfield_sampler* sampler, const dartfield_domain* domain,
                                       const dartfield_options* options, void* out, size_t bytes,
                                       dartfield_summary* summary) {
    return sample_into(Memory::host, sampler, domain, options, out, bytes, &no_columns, summary);
}

dartfield_status dartfield_sample_columns_into(dartfield_sampler* sampler,
                                               const dartfield_domain* domain,
                                               const dartfield_options* options, void* out,
                                               size_t bytes, const dartfield_columns* columns,
                                               dartfield_summary* summary) {
    return sample_into(Memory::host, sampler, domain, options, out, bytes, columns, summary);
}

dartfield_status dartfield_sample_into_device(dartfield_sampler* sampler,
                                              const dartfield_domain* domain,
                                              const dartfield_options* options, void* out,
                                              size_t bytes, dartfield_summary* summary) {
    return sample_into(Memory::device, sampler, domain, options, out, bytes, &no_columns, summary);
}

dartfield_status dartfield_sample_columns_into_device(
    dartfield_sampler* sampler, const dartfield_domain* domain, const dartfield_options* options,
    void* out, size_t bytes, const dartfield_columns* columns, dartfield_summary* summary) {
    return sample_into(Memory::device, sampler, domain, options, out, bytes, columns, summary);
}

dartfield_status dartfield_sample_async(dartfield_sampler* sampler, const dartfield_domain* domain,
                                        const dartfield_options* options, void* out, size_t bytes,
                                        const dartfield_stream_call* call) {
    const auto queue = [&]<Coordinate Real>(Real, Sampler& self, const auto&... request) {
        const auto room = room_for<Real, 2>(out, bytes, no_columns);
        self.sample_async(request..., device_span(room), to_stream_call(call));
    };
    return guarded([&] { with_request(sampler, to_box(domain), options, queue); });
}
