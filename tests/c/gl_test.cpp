// The caller's OpenGL context and buffers, through C.
#include <GL/glew.h>

#include "render/context.hpp"
#include "tests/c/results.hpp"

namespace dartfield::test {
namespace {

/// A context that is current for a test. Its buffers end with it.
class InContext {
public:
    InContext() { static_cast<void>(detail::gl::require_context()); }

private:
    static detail::gl::HeadlessContext make_context() {
        skip_without(DARTFIELD_BACKEND_RASTER);
        return detail::gl::HeadlessContext();
    }

    detail::gl::HeadlessContext context_ = make_context();
    detail::gl::HeadlessContext::Scope scope_{context_};
};

GLuint new_buffer(GLsizeiptr bytes, const void* contents = nullptr) {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, bytes, contents, 0);
    return buffer;
}

template <typename Value>
std::vector<Value> read_buffer(GLuint buffer, size_t count) {
    std::vector<Value> values(count);
    glGetNamedBufferSubData(buffer, 0, count * sizeof(Value), values.data());
    return values;
}

/// Reads the source for a request and samples with it, as a caller would. Then it destroys it.
Result<double> sample_source(dartfield_map_source* source, dartfield_options options) {
    const Owner<dartfield_map_source> owner(source, dartfield_map_source_destroy);
    dartfield_map map{};
    require_ok(dartfield_map_source_read(source, options.backend, options.device, &map));
    options.density = &map;
    options.device = dartfield_map_source_device(source);
    CHECK((options.device != nullptr) ==
          (map.memory == DARTFIELD_MEMORY_DEVICE || map.texture != 0));
    return c_result(options);
}

}  // namespace

TEMPLATE_TEST_CASE("a vertex buffer gets the bytes of C++, and a command", "", double, float) {
    const InContext in_context;
    const dartfield_draw_buffers buffers{
        .vertices = new_buffer(1 << 16), .command = new_buffer(16), .instance_vertices = 4};
    dartfield_vertex_target* target = nullptr;
    require_ok(dartfield_vertex_target_create(&buffers, &target));
    const Owner<dartfield_vertex_target> owner(target, dartfield_vertex_target_destroy);

    const auto sampler = new_sampler(DARTFIELD_CONTEXT_CURRENT);
    const dartfield_options options{
        .radius = 0.02,
        .dtype = dtype_of<TestType>,
        .backend =
            GENERATE(as<dartfield_backend>(), DARTFIELD_BACKEND_AUTO, DARTFIELD_BACKEND_RASTER)};
    dartfield_summary summary{};
    require_ok(
        dartfield_vertex_target_fill(target, sampler.get(), &unit_square, &options, &summary));
    CHECK(read_buffer<Point2<TestType>>(buffers.vertices, summary.count) ==
          cpp_points<TestType>({.radius = 0.02}));
    CHECK(read_buffer<GLuint>(buffers.command, 4) ==
          std::vector<GLuint>{4, static_cast<GLuint>(summary.count), 0, 0});

    CHECK_THAT(refusal(dartfield_vertex_target_fill(nullptr, sampler.get(), &unit_square, &options,
                                                    &summary)),
               ContainsSubstring("`target` is NULL"));
}

TEST_CASE("a texture is a map") {
    const InContext in_context;
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_R32F, c_shades.width, c_shades.height);
    glTextureSubImage2D(texture, 0, 0, 0, c_shades.width, c_shades.height, GL_RED, GL_FLOAT,
                        c_shades.data);
    const auto backend =
        GENERATE(as<dartfield_backend>(), DARTFIELD_BACKEND_AUTO, DARTFIELD_BACKEND_CPU);

    dartfield_map_source* source = nullptr;
    require_ok(dartfield_map_source_from_texture(texture, &source));
    CHECK_THAT(refusal(dartfield_map_source_read(source, backend, nullptr, nullptr)),
               ContainsSubstring("`map` is NULL"));
    CHECK(sample_source(source, {.radius = 0.03, .backend = backend}) ==
          cpp_result({.radius = 0.03, .density = cpp_shades}));
}

TEST_CASE("a pixel buffer is a map, with its layers, steps and offset") {
    const InContext in_context;
    auto pixels = interleaved<dartfield_pixel_buffer>(
        {.buffer = new_buffer(sizeof shades, shades.data()), .offset = sizeof(float)});
    const auto same = interleaved<Map>({.data = &shades[1]});

    dartfield_map_source* source = nullptr;
    require_ok(dartfield_map_source_from_pixels(&pixels, &source));
    CHECK(sample_source(source, {.classes = c_classes.data(), .class_count = 2}) ==
          cpp_result({.classes = cpp_classes(), .density = same}));

    pixels.texel = 5;
    CHECK_THAT(refusal(dartfield_map_source_from_pixels(&pixels, &source)),
               ContainsSubstring("the texel is 5"));
}

TEST_CASE("what needs the caller's context is refused without one") {
    const dartfield_draw_buffers buffers{.vertices = 1};
    dartfield_vertex_target* target = nullptr;
    CHECK(dartfield_vertex_target_create(&buffers, &target) == DARTFIELD_BACKEND_UNAVAILABLE);
    dartfield_map_source* source = nullptr;
    CHECK(dartfield_map_source_from_texture(1, &source) == DARTFIELD_BACKEND_UNAVAILABLE);
    CHECK(try_sample(new_sampler(DARTFIELD_CONTEXT_CURRENT).get(),
                     {.radius = 0.1, .backend = DARTFIELD_BACKEND_RASTER}) ==
          DARTFIELD_BACKEND_UNAVAILABLE);
}

}  // namespace dartfield::test
