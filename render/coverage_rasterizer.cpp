#include "render/coverage_rasterizer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "render/state_scope.hpp"
#include "sampler/stepper/stepper.hpp"

namespace dartfield::detail::gl {
namespace {

// One triangle around each disk. A quad would draw its diagonal twice, and a point sprite may be
// limited to one texel. All lengths are in texels.
constexpr const char* vertex_shader = R"(#version 450 core
layout(location = 0) uniform vec2 canvas_size;
layout(location = 1) uniform vec2 inner_radii;
layout(location = 2) uniform vec2 texels_per_cell_and_site;
layout(location = 0) in uvec4 place;

// Apart, each is exact. Their sum would lose the offset's low bits.
flat out vec2 cell_corner;
flat out vec2 offset;

void main() {
    cell_corner = vec2(place.xy) * texels_per_cell_and_site.x;
    offset = vec2(place.zw) * texels_per_cell_and_site.y;
    const vec2 corners[] = {{-1.7321, -1}, {1.7321, -1}, {0, 2}};
    vec2 position = cell_corner + offset + corners[gl_VertexID] * inner_radii;
    gl_Position = vec4(position / canvas_size * 2 - 1, 0, 1);
}
)";

// Half a texel is added on each axis, so the test is of the texel's furthest corner. It uses no
// interpolated value: however the driver snaps the triangle, it can lose a texel but never gain
// one.
constexpr const char* fragment_shader = R"(#version 450 core
layout(location = 3) uniform vec2 inverse_radii;
layout(location = 4) uniform uint mark;
flat in vec2 cell_corner;
flat in vec2 offset;
layout(location = 0) out uint texel;

void main() {
    precise vec2 to_centre = (floor(gl_FragCoord.xy) + 0.5 - cell_corner) - offset;
    vec2 furthest = (abs(to_centre) + 0.5) * inverse_radii;
    if (dot(furthest, furthest) >= 1) discard;
    texel = mark;
}
)";

constexpr GLuint place_binding = 0;

}  // namespace

CoverageRasterizer::CoverageRasterizer()
    : program_(make_program(vertex_shader, fragment_shader)),
      vertex_array_(make_vertex_array()),
      framebuffer_(make_framebuffer()) {
    glEnableVertexArrayAttrib(vertex_array_.name(), 0);
    glVertexArrayAttribIFormat(vertex_array_.name(), 0, 4, GL_UNSIGNED_SHORT, 0);
    glVertexArrayAttribBinding(vertex_array_.name(), 0, place_binding);
    glVertexArrayBindingDivisor(vertex_array_.name(), place_binding, 1);
    check("preparing the rasterizer");
}

int CoverageRasterizer::max_side() {
    std::array<GLint, 2> viewport{};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
    return std::min({integer_state(GL_MAX_TEXTURE_SIZE), viewport[0], viewport[1]});
}

void CoverageRasterizer::wipe(Canvas& canvas) {
    if (canvas.mark == 0 || canvas.mark == UINT8_MAX) {
        glClearTexImage(canvas.texture, 0, GL_RED_INTEGER, GL_UNSIGNED_BYTE, nullptr);
        check("clearing the coverage");
        canvas.mark = 0;
    }
    ++canvas.mark;
}

void CoverageRasterizer::draw(const Canvas& canvas, GLuint points, std::size_t count,
                              const Metric& metric) const {
    constexpr float texels_per_site = float{texels_per_cell} / sites_per_cell;
    // Far more than a shader's rounding can be, and far less than a texel.
    constexpr float slack = 1e-3F;
    const float radius_x = std::sqrt(metric.radius_squared) * texels_per_site - slack;
    const float radius_y =
        std::sqrt(metric.radius_squared / metric.y_weight) * texels_per_site - slack;

    const GLuint program = program_.name();
    glProgramUniform2f(program, 0, static_cast<float>(canvas.width),
                       static_cast<float>(canvas.height));
    glProgramUniform2f(program, 1, radius_x - 0.5F, radius_y - 0.5F);
    glProgramUniform2f(program, 2, texels_per_cell, texels_per_site);
    glProgramUniform2f(program, 3, 1 / radius_x, 1 / radius_y);
    glProgramUniform1ui(program, 4, canvas.mark);
    glNamedFramebufferTexture(framebuffer_.name(), GL_COLOR_ATTACHMENT0, canvas.texture, 0);
    glVertexArrayVertexBuffer(vertex_array_.name(), place_binding, points, 0, sizeof(Place));
    {
        StateScope state;
        state.draw_plainly(framebuffer_.name(), canvas.width, canvas.height, program,
                           vertex_array_.name());
        // With transform feedback active, the caller's program would still be the one to draw.
        check("setting up to draw");
        glDrawArraysInstanced(GL_TRIANGLES, 0, 3, static_cast<GLsizei>(count));
    }
    check("drawing disks");
}

}  // namespace dartfield::detail::gl
