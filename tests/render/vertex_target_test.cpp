// Points straight into the caller's vertex buffer, with a command that draws them.
#include "tests/render/caller.hpp"

namespace dartfield::test {
namespace {

using Command = std::vector<GLuint>;
using detail::gl::make_buffer;

/// How many points the command really draws.
GLuint points_drawn(GLuint command) {
    const auto program = detail::gl::make_program(
        "#version 450\nvoid main() { gl_Position = vec4(0); }", "#version 450\nvoid main() {}");
    const auto vertex_array = detail::gl::make_vertex_array();
    const auto framebuffer = detail::gl::make_framebuffer();
    const auto texture = detail::gl::make_byte_texture(1, 1);
    glNamedFramebufferTexture(framebuffer.name(), GL_COLOR_ATTACHMENT0, texture.name(), 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    glUseProgram(program.name());
    glBindVertexArray(vertex_array.name());
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, command);
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_PRIMITIVES_GENERATED, query);
    glDrawArraysIndirect(GL_POINTS, nullptr);
    glEndQuery(GL_PRIMITIVES_GENERATED);
    GLuint drawn = 0;
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &drawn);
    glDeleteQueries(1, &query);
    glUseProgram(0);
    return drawn;
}

}  // namespace

TEMPLATE_TEST_CASE("every backend fills a vertex buffer, frame after frame", "", double, float) {
    const Caller caller;
    const std::size_t room = count_bound({}, {.radius = 0.01});
    // Storage that can be neither mapped nor updated.
    const auto vertices = make_buffer(room * sizeof(Point2<TestType>), nullptr, 0);
    const auto command = make_buffer(16, nullptr, 0);
    Sampler sampler = gl::make_sampler(gl::Context::current);
    gl::VertexTarget target({.vertices = vertices.name(), .command = command.name()});

    std::vector backends{Backend::automatic, Backend::cpu, Backend::raster};
    if (dartfield::backends().front().available) backends.push_back(Backend::cuda);
    std::uint64_t seed = 0;
    for (const Backend backend : backends) {
        for (Options options : {Options{.radius = 0.01}, Options{.count = 5000}}) {
            options.seed = ++seed;
            options.backend = backend;
            CAPTURE(name(backend), seed);
            const Summary summary = target.fill<TestType>(sampler, {}, options);
            CHECK(same_bytes(read_buffer<Point2<TestType>>(vertices.name(), summary.count),
                             sample<TestType>({}, on_cpu(options))));
            CHECK(points_drawn(command.name()) == summary.count);
            CHECK(!Caller::has_mapped_buffer());
        }
    }
    CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("the command can draw an instance for each point") {
    const Caller caller;
    const auto vertices = make_buffer(800, nullptr, 0);
    const auto command = make_buffer(16, nullptr, 0);
    Sampler sampler;
    gl::VertexTarget(
        {.vertices = vertices.name(), .command = command.name(), .instance_vertices = 4})
        .fill(sampler, {}, {.count = 100});
    CHECK(read_buffer<GLuint>(command.name(), 4) == Command{4, 100, 0, 0});
}

TEST_CASE("a vertex buffer that is too small is reported, and nothing is drawn") {
    const Caller caller;
    const auto vertices = make_buffer(6000 * sizeof(Point2<float>), nullptr, 0);
    const auto command = make_buffer(16, nullptr, 0);
    Sampler sampler = gl::make_sampler(gl::Context::current);
    gl::VertexTarget target({.vertices = vertices.name(), .command = command.name()});
    const Backend backend = GENERATE(Backend::automatic, Backend::cpu, Backend::raster);

    CHECK(target.fill(sampler, {}, {.count = 6000, .backend = backend}).count == 6000);
    CHECK_THROWS_WITH(target.fill(sampler, {}, {.radius = 0.01, .backend = backend}),
                      ContainsSubstring("do not fit"));
    CHECK(points_drawn(command.name()) == 0);
    CHECK(target.fill(sampler, {}, {.count = 10, .backend = backend}).count == 10);
    CHECK(points_drawn(command.name()) == 10);
}

TEST_CASE("names that will not do are refused") {
    const Caller caller;
    const auto vertices = make_buffer(800, nullptr, 0);
    const auto short_command = make_buffer(8, nullptr, 0);
    CHECK_THROWS_WITH(gl::VertexTarget({.vertices = 4321}),
                      ContainsSubstring("4321 is not a buffer"));
    CHECK_THROWS_WITH(
        gl::VertexTarget({.vertices = vertices.name(), .command = short_command.name()}),
        ContainsSubstring("16 bytes"));
    CHECK_THROWS_WITH(gl::VertexTarget({.vertices = vertices.name(), .command = vertices.name()}),
                      ContainsSubstring("of its own"));
}

}  // namespace dartfield::test
