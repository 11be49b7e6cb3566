// Takes the place of gl.cpp and map_source.cpp in a build without OpenGL, so that every build has
// every symbol.
#include "c/gl.hpp"
#include "c/status.hpp"

using namespace dartfield;

namespace {

constexpr const char* reason =
    "this build has no OpenGL: build with DARTFIELD_GL, and with GL, EGL, GLEW and Thrust present";

}  // namespace

Sampler c::make_sampler(gl::Context /*context*/) {
    return {};
}

std::vector<BackendStatus> c::all_backends() {
    std::vector<BackendStatus> statuses = backends();
    statuses.push_back({.backend = Backend::raster, .available = false, .detail = reason});
    return statuses;
}

dartfield_status dartfield_vertex_target_create(const dartfield_draw_buffers* /*buffers*/,
                                                dartfield_vertex_target** target) {
    return c::not_built(target, reason);
}

dartfield_status dartfield_vertex_target_fill(dartfield_vertex_target* /*target*/,
                                              dartfield_sampler* /*sampler*/,
                                              const dartfield_domain* /*domain*/,
                                              const dartfield_options* /*options*/,
                                              dartfield_summary* /*summary*/) {
    return c::fail(DARTFIELD_NOT_BUILT, reason);
}

void dartfield_vertex_target_destroy(dartfield_vertex_target* /*target*/) {}

dartfield_status dartfield_map_source_from_texture(uint32_t /*texture*/,
                                                   dartfield_map_source** source) {
    return c::not_built(source, reason);
}

dartfield_status dartfield_map_source_from_pixels(const dartfield_pixel_buffer* /*pixels*/,
                                                  dartfield_map_source** source) {
    return c::not_built(source, reason);
}

dartfield_status dartfield_map_source_read(dartfield_map_source* /*source*/,
                                           dartfield_backend /*backend*/, const int32_t* /*device*/,
                                           dartfield_map* /*map*/) {
    return c::fail(DARTFIELD_NOT_BUILT, reason);
}

const int32_t* dartfield_map_source_device(const dartfield_map_source* /*source*/) {
    return nullptr;
}

void dartfield_map_source_destroy(dartfield_map_source* /*source*/) {}
