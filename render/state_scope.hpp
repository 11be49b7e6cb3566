// Borrows GL state from the context's owner. Each setter notes how to undo itself, so nothing can
// be changed and then forgotten.
#pragma once

#include <GL/glew.h>

#include <functional>
#include <vector>

namespace dartfield::detail::gl {

class StateScope {
public:
    StateScope() = default;
    StateScope(const StateScope&) = delete;
    StateScope& operator=(const StateScope&) = delete;
    ~StateScope();

    /// Sets up a draw that writes every fragment of its triangles, and does nothing else.
    void draw_plainly(GLuint framebuffer, int width, int height, GLuint program,
                      GLuint vertex_array);
    /// Makes reads of a texture land tightly packed in a buffer, or in host memory if it is 0.
    void read_plainly(GLuint buffer = 0);

private:
    void disable(GLenum capability);
    /// For one viewport or draw buffer. The plain calls would change them all.
    void disable(GLenum capability, GLuint index);

    std::vector<std::function<void()>> undo_;
};

}  // namespace dartfield::detail::gl
