// A framebuffer of the viewer's own, and textures from bytes.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "render/objects.hpp"

namespace dartfield::view {

class DrawSurface {
public:
    /// Binds it, with new storage if its size has changed.
    void bind(std::array<int, 2> size) {
        if (size != size_) {
            colour_ = detail::gl::make_texture(GL_RGBA8, size[0], size[1]);
            depth_ = detail::gl::make_texture(GL_DEPTH_COMPONENT24, size[0], size[1]);
            glNamedFramebufferTexture(name(), GL_COLOR_ATTACHMENT0, colour_.name(), 0);
            glNamedFramebufferTexture(name(), GL_DEPTH_ATTACHMENT, depth_.name(), 0);
            size_ = size;
        }
        glBindFramebuffer(GL_FRAMEBUFFER, name());
    }

    [[nodiscard]] GLuint name() const { return framebuffer_.name(); }

private:
    detail::gl::Object framebuffer_ = detail::gl::make_framebuffer();
    detail::gl::Object colour_;
    detail::gl::Object depth_;
    std::array<int, 2> size_{};
};

/// Of one channel or of three, from the lowest row up. It has no name if it would be too large.
[[nodiscard]] inline detail::gl::Object texture_of(const std::vector<std::uint8_t>& samples,
                                                   int width, int height) {
    if (std::max(width, height) > detail::gl::integer_state(GL_MAX_TEXTURE_SIZE)) return {};
    const bool has_colour = samples.size() > std::size_t{1} * width * height;
    detail::gl::Object texture =
        detail::gl::make_texture(has_colour ? GL_RGB8 : GL_R8, width, height);
    glTextureParameteri(texture.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTextureSubImage2D(texture.name(), 0, 0, 0, width, height, has_colour ? GL_RGB : GL_RED,
                        GL_UNSIGNED_BYTE, samples.data());
    return texture;
}

}  // namespace dartfield::view
