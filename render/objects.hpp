// Move-only owners for GL objects, and checked ways to make them.
#pragma once

#include <GL/glew.h>

#include <cstddef>
#include <string_view>
#include <utility>

#include "render/context.hpp"

namespace dartfield::detail::gl {

/// Throws `OutOfMemory` or `Error` if a call since the last check has failed. `doing` completes
/// "while ...".
void check(const char* doing);

/// Owns a name in the context that was current when it was made.
class Object {
public:
    using Delete = void (*)(GLuint);

    Object() = default;
    Object(GLuint name, Delete deleter)
        : name_(name), delete_(deleter), context_(current_context()) {}
    Object(Object&& other) noexcept { swap(other); }
    Object& operator=(Object&& other) noexcept {
        Object(std::move(other)).swap(*this);
        return *this;
    }
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    /// In another context the name would mean someone else's object, so there it is left alone.
    ~Object() {
        if (name_ != 0 && current_context() == context_) delete_(name_);
    }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    void swap(Object& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(delete_, other.delete_);
        std::swap(context_, other.context_);
    }

    GLuint name_ = 0;
    Delete delete_ = nullptr;
    ContextHandle context_ = nullptr;
};

/// Immutable storage, with the flags of `glBufferStorage`. `bytes` is not 0.
[[nodiscard]] Object make_buffer(std::size_t bytes, const void* contents, GLbitfield flags);
/// One level, which is read without blending.
[[nodiscard]] Object make_texture(GLenum format, int width, int height);
/// One unsigned byte a texel.
[[nodiscard]] Object make_byte_texture(int width, int height);
[[nodiscard]] Object make_framebuffer();
[[nodiscard]] Object make_vertex_array();
[[nodiscard]] Object make_program(const char* vertex_shader, const char* fragment_shader,
                                  const char* geometry_shader = nullptr);

/// Throws `InvalidRequest` if the name is not a buffer.
[[nodiscard]] std::size_t buffer_bytes(GLuint buffer);
[[nodiscard]] GLint integer_state(GLenum name);
/// Asks the current context. GLEW knows only the one that it was started in.
[[nodiscard]] bool has_extension(std::string_view name);

}  // namespace dartfield::detail::gl
