// A program with a GL context of its own, as the library's callers have.
#pragma once

#include <string>
#include <vector>

#include "dartfield/gl.hpp"
#include "render/objects.hpp"
#include "tests/sampler/subject.hpp"

namespace dartfield::test {

/// Its context is current for as long as it lasts, and it notes what the driver complains of.
class Caller {
public:
    Caller() {
        static_cast<void>(detail::gl::require_context());
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
        glDebugMessageCallback(note, this);
    }
    Caller(const Caller&) = delete;
    Caller& operator=(const Caller&) = delete;
    ~Caller() { glDebugMessageCallback(nullptr, nullptr); }

    /// How many objects the context has, of the kinds that the library makes.
    static int object_count() {
        int count = 0;
        for (GLuint name = 1; name < 200'000; ++name) {
            count += glIsBuffer(name) + glIsTexture(name) + glIsFramebuffer(name) +
                     glIsVertexArray(name) + glIsProgram(name) + glIsShader(name);
        }
        return count;
    }

    static bool has_mapped_buffer() {
        GLint is_mapped = GL_FALSE;
        for (GLuint name = 1; name < 1000 && is_mapped == GL_FALSE; ++name) {
            if (glIsBuffer(name) == GL_TRUE)
                glGetNamedBufferParameteriv(name, GL_BUFFER_MAPPED, &is_mapped);
        }
        return is_mapped == GL_TRUE;
    }

    std::vector<std::string> messages;

private:
    static void GLAPIENTRY note(GLenum /*source*/, GLenum /*type*/, GLuint id, GLenum severity,
                                GLsizei /*length*/, const GLchar* message, const void* caller) {
        // NVIDIA tells which memory it has put every buffer in, whoever makes it.
        constexpr GLuint buffer_placement = 131185;
        if (id == buffer_placement && severity == GL_DEBUG_SEVERITY_NOTIFICATION) return;
        static_cast<Caller*>(const_cast<void*>(caller))->messages.emplace_back(message);
    }

    Backend skips_without_gl_ = subject_backend();
    detail::gl::HeadlessContext context_;
    detail::gl::HeadlessContext::Scope scope_{context_};
};

template <typename Item>
std::vector<Item> read_buffer(GLuint buffer, std::size_t count) {
    std::vector<Item> items(count);
    glGetNamedBufferSubData(buffer, 0, static_cast<GLsizeiptr>(count * sizeof(Item)), items.data());
    return items;
}

}  // namespace dartfield::test
