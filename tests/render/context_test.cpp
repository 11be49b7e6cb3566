// Whose context the raster backend works in, and what it leaves there.
#include "tests/render/caller.hpp"
// After GLEW.
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace dartfield::test {
namespace {

using detail::gl::current_context;

void require_right_points(Sampler& sampler) {
    const Options options = on_subject({.radius = 0.02, .seed = 8});
    REQUIRE(same_bytes(sampler.sample({}, options), sample({}, on_cpu(options))));
}

constexpr std::array<GLenum, 10> switches{
    GL_BLEND,      GL_SCISSOR_TEST, GL_CULL_FACE,      GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP,
    GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE3,     GL_POLYGON_SMOOTH};

std::vector<GLint> read_state() {
    std::vector<GLint> state;
    for (const GLenum name :
         {GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_CURRENT_PROGRAM,
          GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING, GL_PIXEL_PACK_BUFFER_BINDING,
          GL_PIXEL_UNPACK_BUFFER_BINDING, GL_TEXTURE_BINDING_2D, GL_ACTIVE_TEXTURE, GL_VIEWPORT,
          GL_COLOR_WRITEMASK, GL_POLYGON_MODE, GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE,
          GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS}) {
        std::array<GLint, 4> values{};
        glGetIntegerv(name, values.data());
        state.insert(state.end(), values.begin(), values.end());
    }
    for (const GLenum name : switches) state.push_back(glIsEnabled(name));
    std::array<GLint, 4> second_viewport{};
    glGetIntegeri_v(GL_VIEWPORT, 1, second_viewport.data());
    state.insert(state.end(), second_viewport.begin(), second_viewport.end());
    return state;
}

}  // namespace

TEST_CASE("awkward GL state changes nothing, and is left as it was") {
    Caller caller;
    const auto buffer = detail::gl::make_buffer(64, nullptr, 0);
    const auto texture = detail::gl::make_byte_texture(4, 4);
    const auto framebuffer = detail::gl::make_framebuffer();
    const auto vertex_array = detail::gl::make_vertex_array();
    const auto program = detail::gl::make_program(
        "#version 450\nvoid main() { gl_Position = vec4(0); }", "#version 450\nvoid main() {}");
    for (const GLenum target : {GL_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER})
        glBindBuffer(target, buffer.name());
    glActiveTexture(GL_TEXTURE3);
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glNamedFramebufferTexture(framebuffer.name(), GL_COLOR_ATTACHMENT0, texture.name(), 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    glBindVertexArray(vertex_array.name());
    glUseProgram(program.name());
    for (const GLenum name : switches) glEnable(name);
    glViewport(3, 5, 7, 11);
    glViewportIndexedf(1, 1, 2, 3, 4);
    glScissor(0, 0, 1, 1);
    glLogicOp(GL_SET);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    for (const GLenum name :
         {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS})
        glPixelStorei(name, 8);
    const std::vector<GLint> before = read_state();
    const detail::gl::ContextHandle context = current_context();
    caller.messages.clear();

    Sampler sampler = gl::make_sampler(GENERATE(gl::Context::current, gl::Context::headless));
    require_right_points(sampler);
    CHECK(current_context() == context);
    CHECK(read_state() == before);
    CHECK(!Caller::has_mapped_buffer());
    CHECK(glGetError() == GL_NO_ERROR);
    CAPTURE(caller.messages);
    CHECK(caller.messages.empty());
    glUseProgram(0);
}

TEST_CASE("the caller's ways of packing pixels reach neither the points nor the command") {
    const Caller caller;
    const auto vertices = detail::gl::make_buffer(1 << 16, nullptr, 0);
    const auto command = detail::gl::make_buffer(16, nullptr, 0);
    for (const GLenum name : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
                              GL_UNPACK_SWAP_BYTES, GL_PACK_SWAP_BYTES}) {
        glPixelStorei(name, 512);
    }
    if (detail::gl::has_extension("GL_MESA_pack_invert"))
        glPixelStorei(GL_PACK_INVERT_MESA, GL_TRUE);

    Sampler sampler = gl::make_sampler(gl::Context::current);
    require_right_points(sampler);
    gl::VertexTarget({.vertices = vertices.name(), .command = command.name()})
        .fill(sampler, {}, {.count = 1234});
    CHECK(read_buffer<GLuint>(command.name(), 4) == std::vector<GLuint>{1234, 1, 0, 0});
}

TEST_CASE("a headless sampler leaves a thread without a context") {
    Sampler sampler = gl::make_sampler();
    require_right_points(sampler);
    CHECK(current_context() == nullptr);
    CHECK(eglQueryAPI() == EGL_OPENGL_ES_API);
}

TEST_CASE("with no context there is a clear error, and the other backends work") {
    Sampler sampler = gl::make_sampler(gl::Context::current);
    const Options options = on_subject({.radius = 0.1});
    CHECK_THROWS_AS(sampler.sample({}, options), BackendUnavailable);
    CHECK_THROWS_WITH(sampler.sample({}, options),
                      ContainsSubstring("no OpenGL context is current"));
    CHECK_THROWS_AS(gl::VertexTarget({.vertices = 1}), BackendUnavailable);
    CHECK(!sampler.sample({}, on_cpu(options)).empty());

    const Caller caller;
    Sampler later = std::move(sampler);
    require_right_points(later);
}

TEST_CASE("a context that is too old is named") {
    const Caller caller;
    EGLDisplay display = eglGetCurrentDisplay();
    // Drivers give the newest desktop GL whatever is asked for, but never turn ES into it.
    constexpr std::array<EGLint, 3> attributes{EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};
    eglBindAPI(EGL_OPENGL_ES_API);
    EGLContext old =
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    EGLContext own = eglGetCurrentContext();
    REQUIRE(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, old) == EGL_TRUE);
    CHECK_THROWS_WITH(
        gl::make_sampler(gl::Context::current).sample({}, on_subject({.radius = 0.1})),
        ContainsSubstring("OpenGL ES") && ContainsSubstring("4.5 or later"));
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, own);
    eglDestroyContext(display, old);
}

TEST_CASE("a context on another GPU than the one named is an error") {
    const Caller caller;
    const Options options = on_subject({.radius = 0.1, .device = 999});
    CHECK_THROWS_WITH(gl::make_sampler(gl::Context::current).sample({}, options),
                      ContainsSubstring("not on CUDA device 999"));
    CHECK_THROWS_WITH(gl::make_sampler().sample({}, options),
                      ContainsSubstring("on CUDA device 999"));
}

TEST_CASE("a sampler never uses or deletes names in another context") {
    const Caller first;
    auto sampler = std::make_unique<Sampler>(gl::make_sampler(gl::Context::current));
    require_right_points(*sampler);

    const Caller second;
    std::vector<detail::gl::Object> buffers(8);
    for (detail::gl::Object& buffer : buffers) buffer = detail::gl::make_buffer(16, nullptr, 0);
    CHECK_THROWS_WITH(sampler->sample({}, on_subject({.radius = 0.1})),
                      ContainsSubstring("is not current"));
    sampler.reset();
    CHECK(Caller::object_count() == 8);
}

}  // namespace dartfield::test
