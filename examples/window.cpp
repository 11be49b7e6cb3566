// Samples into its own vertex buffer every frame, and draws it without ever reading the count.
// With a number as its argument, it stops after that many frames.
#include <GL/glew.h>
#include <GLFW/glfw3.h>

#include <cmath>
#include <cstdio>
#include <dartfield/gl.hpp>
#include <stdexcept>
#include <string>

namespace {

constexpr int window_side = 720;

constexpr const char* vertex_shader = R"(#version 450
layout(location = 0) in vec2 point;
layout(location = 0) uniform float dot_radius;
out vec2 corner;
void main() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2 - 1;
    gl_Position = vec4(point + corner * dot_radius, 0, 1);
})";

constexpr const char* fragment_shader = R"(#version 450
in vec2 corner;
out vec4 colour;
void main() {
    float edge = length(corner);
    colour = vec4(1, 0.8, 0.3, 1 - smoothstep(1 - 1.5 * fwidth(edge), 1, edge));
})";

void use_shaders() {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, source] :
         {std::pair{GL_VERTEX_SHADER, vertex_shader}, {GL_FRAGMENT_SHADER, fragment_shader}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glClearColor(0.08F, 0.09F, 0.12F, 1);
}

GLuint make_buffer(GLenum binding, std::uint64_t bytes) {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, static_cast<GLsizeiptr>(bytes), nullptr, 0);
    glBindBuffer(binding, buffer);
    return buffer;
}

/// Returns how many dots the last frame drew.
GLuint animate(GLFWwindow* window, long frames) {
    use_shaders();
    GLuint vertex_array = 0;
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    GLuint triangles = 0;
    glCreateQueries(GL_PRIMITIVES_GENERATED, 1, &triangles);

    const dartfield::Box2 screen{.low = {-1, -1}, .high = {1, 1}};
    const std::uint64_t room = dartfield::count_bound(screen, {.radius = 0.02});
    const GLuint vertices = make_buffer(GL_ARRAY_BUFFER, room * sizeof(dartfield::Point2<float>));
    const GLuint command = make_buffer(GL_DRAW_INDIRECT_BUFFER, 16);
    dartfield::Sampler sampler;
    dartfield::gl::VertexTarget target(
        {.vertices = vertices, .command = command, .instance_vertices = 4});

    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glVertexAttribDivisor(0, 1);
    for (long frame = 0; frame != frames && glfwWindowShouldClose(window) == 0; ++frame) {
        const double radius = 0.04 + 0.02 * std::sin(glfwGetTime() / 2);
        glUniform1f(0, static_cast<float>(radius / 2));
        glClear(GL_COLOR_BUFFER_BIT);
        glBeginQuery(GL_PRIMITIVES_GENERATED, triangles);

        target.fill(sampler, screen, {.radius = radius, .boundary = dartfield::Boundary::open});
        glDrawArraysIndirect(GL_TRIANGLE_STRIP, nullptr);

        glEndQuery(GL_PRIMITIVES_GENERATED);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    GLuint count = 0;
    glGetQueryObjectuiv(triangles, GL_QUERY_RESULT, &count);
    return count / 2;
}

}  // namespace

int main(int argc, char** argv) try {
    if (glfwInit() == GLFW_FALSE) throw std::runtime_error("there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow* const window =
        glfwCreateWindow(window_side, window_side, "Dartfield", nullptr, nullptr);
    if (window == nullptr) throw std::runtime_error("there is no OpenGL 4.5");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glewInit();

    std::printf("the last frame drew %u dots\n",
                animate(window, argc > 1 ? std::stol(argv[1]) : -1));
    glfwTerminate();
} catch (const std::exception& error) {
    std::printf("Cannot run: %s\n", error.what());
    return 1;
}
