#include "render/objects.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "dartfield/error.hpp"

namespace dartfield::detail::gl {

void check(const char* doing) {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) return;
    if (error == GL_OUT_OF_MEMORY) {
        throw OutOfMemory(std::string("OpenGL ran out of memory while ") + doing +
                          ": free some, or use cpu");
    }
    throw Error(std::string("OpenGL failed while ") + doing + ", with error " +
                std::to_string(error));
}

Object make_buffer(std::size_t bytes, const void* contents, GLbitfield flags) {
    GLuint name = 0;
    glCreateBuffers(1, &name);
    Object buffer(name, [](GLuint old) { glDeleteBuffers(1, &old); });
    glNamedBufferStorage(name, static_cast<GLsizeiptr>(bytes), contents, flags);
    check("making a buffer");
    return buffer;
}

Object make_texture(GLenum format, int width, int height) {
    GLuint name = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &name);
    Object texture(name, [](GLuint old) { glDeleteTextures(1, &old); });
    glTextureStorage2D(name, 1, format, width, height);
    // An integer texture with the default, blending filters counts as incomplete.
    glTextureParameteri(name, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(name, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    check("making a texture");
    return texture;
}

Object make_byte_texture(int width, int height) {
    return make_texture(GL_R8UI, width, height);
}

Object make_framebuffer() {
    GLuint name = 0;
    glCreateFramebuffers(1, &name);
    return {name, [](GLuint old) { glDeleteFramebuffers(1, &old); }};
}

Object make_vertex_array() {
    GLuint name = 0;
    glCreateVertexArrays(1, &name);
    return {name, [](GLuint old) { glDeleteVertexArrays(1, &old); }};
}

Object make_program(const char* vertex_shader, const char* fragment_shader,
                    const char* geometry_shader) {
    Object program(glCreateProgram(), [](GLuint old) { glDeleteProgram(old); });
    const auto attach = [&](GLenum stage, const char* source) {
        // GL keeps an attached shader until its program goes.
        const Object shader(glCreateShader(stage), [](GLuint old) { glDeleteShader(old); });
        glShaderSource(shader.name(), 1, &source, nullptr);
        glCompileShader(shader.name());
        glAttachShader(program.name(), shader.name());
    };
    attach(GL_VERTEX_SHADER, vertex_shader);
    attach(GL_FRAGMENT_SHADER, fragment_shader);
    if (geometry_shader != nullptr) attach(GL_GEOMETRY_SHADER, geometry_shader);
    glLinkProgram(program.name());

    GLint is_linked = GL_FALSE;
    glGetProgramiv(program.name(), GL_LINK_STATUS, &is_linked);
    if (is_linked == GL_FALSE) {
        std::array<char, 512> log{};
        glGetProgramInfoLog(program.name(), log.size(), nullptr, log.data());
        std::ranges::replace(log, '\n', ' ');
        throw Error(std::string("the GL driver rejected a shader: ") + log.data());
    }
    return program;
}

std::size_t buffer_bytes(GLuint buffer) {
    if (glIsBuffer(buffer) == GL_FALSE) {
        throw InvalidRequest(
            std::to_string(buffer) +
            " is not a buffer of the current OpenGL context: create it and give it storage first");
    }
    GLint64 bytes = 0;
    glGetNamedBufferParameteri64v(buffer, GL_BUFFER_SIZE, &bytes);
    return static_cast<std::size_t>(bytes);
}

bool has_extension(std::string_view name) {
    for (GLint index = integer_state(GL_NUM_EXTENSIONS); index-- > 0;) {
        if (reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, index)) == name) return true;
    }
    return false;
}

GLint integer_state(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

}  // namespace dartfield::detail::gl
