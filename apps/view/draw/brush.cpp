#include "apps/view/draw/brush.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "apps/view/draw/shaders.hpp"

namespace dartfield::view {
namespace {

/// A sprite vanishes when its centre leaves the viewport, so that reaches this far past the canvas.
constexpr int margin = 24;

float narrowed(double value) {
    return static_cast<float>(std::clamp(value, -1e30, 1e30));
}

/// Of the program in use. GL ignores the setting of one that a variant lacks.
GLint uniform(const char* name) {
    return glGetUniformLocation(detail::gl::integer_state(GL_CURRENT_PROGRAM), name);
}

void set_class_colours() {
    constexpr std::array hues{0x5aa9ffU, 0xffa94dU, 0x5fdc96U, 0xff7096U,
                              0xb794ffU, 0xf2e05cU, 0x5ce1e6U, 0xc9ced6U};
    for (int index = 0; index < 16; ++index) {
        const auto [red, green, blue, opacity] = from_hex(hues[index % hues.size()]);
        const float shade = index < 8 ? 1 : 0.65F;
        glUniform3f(uniform(fmt::format("class_colours[{}]", index).c_str()), shade * red,
                    shade * green, shade * blue);
    }
}

}  // namespace

Brush::Brush() : vertex_array_(detail::gl::make_vertex_array()) {}

void Brush::aim(const Camera& camera, double depth) {
    camera_ = camera;
    depth_ = depth;
    slice_ = {};
    glViewport(-margin, -margin, camera.size[0] + 2 * margin, camera.size[1] + 2 * margin);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glBindVertexArray(vertex_array_.name());
}

void Brush::cut(int axis, double coordinate) {
    const auto [right, up, toward] = camera_.axes();
    slice_ = {narrowed(right[axis]), narrowed(up[axis]), narrowed(toward[axis]),
              narrowed((camera_.middle[axis] - coordinate) * camera_.scale())};
}

void Brush::use(const Sources& sources, const PointBuffers& buffers, const Colour& colour) {
    const std::string macros = fmt::format(
        "#version 450 core\n#define POSITION {}vec{}\n#define REAL {}\n{}{}",
        buffers.is_float32 ? "" : "d", buffers.dimension, buffers.is_float32 ? "float" : "double",
        sources.is_ball ? "#define BALLS\n" : "",
        sources.geometry != nullptr ? "#define QUADS\n" : "");
    Object& program = programs_[{sources.vertex, macros}];
    if (program.name() == 0) {
        const auto whole = [&](const char* body) { return macros + shaders::prelude + body; };
        program = detail::gl::make_program(
            whole(sources.vertex).c_str(), whole(sources.fragment).c_str(),
            sources.geometry != nullptr ? whole(sources.geometry).c_str() : nullptr);
    }
    glUseProgram(program.name());

    const auto [x, y, z] = camera_.middle;
    glUniform4d(uniform("middle_and_scale"), x, y, z, camera_.scale());
    std::array<float, 9> rotation{};
    const auto axes = camera_.axes();
    for (int entry = 0; entry < 9; ++entry) rotation[entry] = narrowed(axes[entry / 3][entry % 3]);
    glUniformMatrix3fv(uniform("rotation"), 1, GL_TRUE, rotation.data());
    const float half_width = 0.5F * static_cast<float>(camera_.size[0]);
    const float half_height = 0.5F * static_cast<float>(camera_.size[1]);
    glUniform3f(uniform("half_viewport"), half_width + margin, half_height + margin,
                narrowed(depth_ * camera_.scale()));
    glUniform4fv(uniform("colour"), 1, colour.data());
    glUniform2f(uniform("half_canvas"), half_width, half_height);
    glUniform4fv(uniform("slice"), 1, slice_.data());
}

void Brush::feed(const PointBuffers& buffers, Share share) const {
    const GLuint array = vertex_array_.name();
    const auto attach = [&](GLuint location, GLuint buffer, int bytes) {
        (buffer != 0 ? glEnableVertexArrayAttrib : glDisableVertexArrayAttrib)(array, location);
        glVertexArrayAttribBinding(array, location, location);
        glVertexArrayVertexBuffer(array, location, buffer, GLintptr{bytes} * share.first,
                                  bytes * share.step);
    };
    const auto attach_reals = [&](GLuint location, GLuint buffer, int count) {
        if (buffers.is_float32) {
            glVertexArrayAttribFormat(array, location, count, GL_FLOAT, GL_FALSE, 0);
        } else {
            glVertexArrayAttribLFormat(array, location, count, GL_DOUBLE, 0);
        }
        attach(location, buffer, count * buffers.real_bytes());
    };
    attach_reals(0, buffers.points, buffers.dimension);
    attach_reals(2, buffers.radii, 1);
    glVertexArrayAttribIFormat(array, 3, 1, GL_UNSIGNED_BYTE, 0);
    attach(3, buffers.classes, 1);
}

void Brush::dots(const PointBuffers& buffers, Share share, const DotStyle& style) {
    if (std::cmp_less_equal(share.count, share.first)) return;
    const float radius = narrowed(style.radius * camera_.scale());
    const float own_share = buffers.radii != 0 ? style.own_share : 0;
    const bool are_sprites = own_share == 0 && std::max(radius, style.least_radius) < margin - 1;
    use({shaders::dot_vertex, shaders::dot_fragment, are_sprites ? nullptr : shaders::dot_geometry,
         style.is_ball},
        buffers, style.colour);
    glUniform3f(uniform("radii"), radius, own_share, style.least_radius);
    glUniform1i(uniform("has_classes"), buffers.classes != 0 ? 1 : 0);
    if (buffers.classes != 0) set_class_colours();
    glUniform2f(uniform("paint"), style.fill, style.rim);
    glUniform2fv(uniform("half_sides"), 1, style.half_sides.data());
    feed(buffers, share);
    glDrawArrays(GL_POINTS, 0,
                 static_cast<GLsizei>((share.count - share.first + share.step - 1) / share.step));
}

void Brush::lines(const Vertices& ends, const Colour& colour) {
    if (ends.count == 0) return;
    use({shaders::shape_vertex, shaders::shape_fragment}, ends.view(), colour);
    glUniform1i(uniform("is_lit"), 0);
    feed(ends.view(), {});
    glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(ends.count));
}

void Brush::triangles(const Vertices& vertices, const Object& indices, std::size_t count,
                      const Colour& colour) {
    if (count == 0) return;
    use({shaders::shape_vertex, shaders::shape_fragment}, vertices.view(), colour);
    glUniform1i(uniform("is_lit"), 1);
    feed(vertices.view(), {});
    glVertexArrayElementBuffer(vertex_array_.name(), indices.name());
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * count), GL_UNSIGNED_INT, nullptr);
}

void Brush::picture(const Box2& box, GLuint texture, const Colour& colour,
                    std::array<float, 2> levels) {
    const Box2 visible = camera_.visible();
    std::array<float, 4> corners{};
    std::array<float, 4> texture_corners{};
    for (int entry = 0; entry < 4; ++entry) {
        const int axis = entry % 2;
        const double edge = std::clamp((entry < 2 ? box.low : box.high)[axis], visible.low[axis],
                                       visible.high[axis]);
        corners[entry] = narrowed((edge - camera_.middle[axis]) * camera_.scale());
        texture_corners[entry] =
            narrowed((edge - box.low[axis]) / (box.high[axis] - box.low[axis]));
    }
    use({shaders::picture_vertex, shaders::picture_fragment}, {}, colour);
    glUniform4fv(uniform("corners"), 1, corners.data());
    glUniform4fv(uniform("texture_corners"), 1, texture_corners.data());
    glUniform2fv(uniform("levels"), 1, levels.data());
    glBindTextureUnit(0, texture);
    feed({}, {});
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace dartfield::view
