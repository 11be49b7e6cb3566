#include "render/state_scope.hpp"

#include <array>
#include <utility>

#include "render/objects.hpp"

namespace dartfield::detail::gl {

StateScope::~StateScope() {
    for (const std::function<void()>& undo : undo_) undo();
}

void StateScope::draw_plainly(GLuint framebuffer, int width, int height, GLuint program,
                              GLuint vertex_array) {
    undo_.emplace_back([old = integer_state(GL_DRAW_FRAMEBUFFER_BINDING)] {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, old);
    });
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    undo_.emplace_back([old = integer_state(GL_CURRENT_PROGRAM)] { glUseProgram(old); });
    glUseProgram(program);
    undo_.emplace_back([old = integer_state(GL_VERTEX_ARRAY_BINDING)] { glBindVertexArray(old); });
    glBindVertexArray(vertex_array);

    std::array<GLfloat, 4> viewport{};
    glGetFloati_v(GL_VIEWPORT, 0, viewport.data());
    undo_.emplace_back([viewport] { glViewportIndexedfv(0, viewport.data()); });
    glViewportIndexedf(0, 0, 0, static_cast<GLfloat>(width), static_cast<GLfloat>(height));

    std::array<GLboolean, 4> mask{};
    glGetBooleani_v(GL_COLOR_WRITEMASK, 0, mask.data());
    undo_.emplace_back([mask] { glColorMaski(0, mask[0], mask[1], mask[2], mask[3]); });
    glColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

    undo_.emplace_back(
        [origin = integer_state(GL_CLIP_ORIGIN), depth = integer_state(GL_CLIP_DEPTH_MODE)] {
            glClipControl(origin, depth);
        });
    glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);

    // Front and back. Only a compatibility context tells them apart, or reports the second.
    std::array<GLint, 2> modes{};
    glGetIntegerv(GL_POLYGON_MODE, modes.data());
    undo_.emplace_back([modes] {
        glPolygonMode(GL_FRONT_AND_BACK, modes[0]);
        if (modes[1] != 0 && modes[1] != modes[0]) glPolygonMode(GL_BACK, modes[1]);
    });
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);

    // Depth, stencil and multisample state do nothing to a framebuffer that has none of them.
    for (const GLenum capability :
         {GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH, GL_DITHER}) {
        disable(capability);
    }
    const GLint planes = integer_state(GL_MAX_CLIP_DISTANCES);
    for (GLint plane = 0; plane < planes; ++plane) disable(GL_CLIP_DISTANCE0 + plane);
    disable(GL_SCISSOR_TEST, 0);
    // Integer targets ignore blending and dithering, but drivers warn of them.
    const GLint draw_buffers = integer_state(GL_MAX_DRAW_BUFFERS);
    for (GLint buffer = 0; buffer < draw_buffers; ++buffer) disable(GL_BLEND, buffer);
}

void StateScope::read_plainly(GLuint buffer) {
    undo_.emplace_back([old = integer_state(GL_PIXEL_PACK_BUFFER_BINDING)] {
        glBindBuffer(GL_PIXEL_PACK_BUFFER, old);
    });
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    std::vector<std::pair<GLenum, GLint>> settings{
        {GL_PACK_ALIGNMENT, 1},    {GL_PACK_SWAP_BYTES, GL_FALSE}, {GL_PACK_ROW_LENGTH, 0},
        {GL_PACK_IMAGE_HEIGHT, 0}, {GL_PACK_SKIP_PIXELS, 0},       {GL_PACK_SKIP_ROWS, 0},
        {GL_PACK_SKIP_IMAGES, 0}};
    // It turns the rows upside down.
    if (has_extension("GL_MESA_pack_invert")) settings.emplace_back(GL_PACK_INVERT_MESA, GL_FALSE);
    for (const auto& [name, value] : settings) {
        undo_.emplace_back(
            [setting = name, old = integer_state(name)] { glPixelStorei(setting, old); });
        glPixelStorei(name, value);
    }
}

void StateScope::disable(GLenum capability) {
    if (glIsEnabled(capability) == GL_FALSE) return;
    undo_.emplace_back([capability] { glEnable(capability); });
    glDisable(capability);
}

void StateScope::disable(GLenum capability, GLuint index) {
    if (glIsEnabledi(capability, index) == GL_FALSE) return;
    undo_.emplace_back([capability, index] { glEnablei(capability, index); });
    glDisablei(capability, index);
}

}  // namespace dartfield::detail::gl
