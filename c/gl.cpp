#include "c/gl.hpp"

#include "c/request.hpp"
#include "c/status.hpp"

using namespace dartfield;
using namespace dartfield::c;

struct dartfield_vertex_target {
    gl::VertexTarget target;
};

Sampler c::make_sampler(gl::Context context) {
    return gl::make_sampler(context);
}

std::vector<BackendStatus> c::all_backends() {
    return gl::backends();
}

dartfield_status dartfield_vertex_target_create(const dartfield_draw_buffers* buffers,
                                                dartfield_vertex_target** target) {
    return create(target, "target", [&] {
        const dartfield_draw_buffers& given = required_struct(buffers, "buffers");
        return gl::VertexTarget({.vertices = given.vertices,
                                 .command = given.command,
                                 .instance_vertices = given.instance_vertices});
    });
}

dartfield_status dartfield_vertex_target_fill(dartfield_vertex_target* target,
                                              dartfield_sampler* sampler,
                                              const dartfield_domain* domain,
                                              const dartfield_options* options,
                                              dartfield_summary* summary) {
    return guarded([&] {
        dartfield_summary& result = required(summary, "summary");
        with_request(sampler, to_box(domain), options,
                     [&]<Coordinate Real>(Real, auto&... request) {
                         result = to_c(required(target, "target").target.fill<Real>(request...));
                     });
    });
}

void dartfield_vertex_target_destroy(dartfield_vertex_target* target) {
    delete target;
}
