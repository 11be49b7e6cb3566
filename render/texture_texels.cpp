// A texture is packed into a buffer by GL. CUDA cannot register RGB, sRGB or depth formats, and a
// shader would see them through the caller's swizzle, base level and sRGB decoding.
#include <cstdint>
#include <string>

#include "render/state_scope.hpp"
#include "render/texels.hpp"

namespace dartfield::detail::gl {
namespace {

[[noreturn]] void refuse(GLuint texture, const std::string& reason) {
    throw InvalidRequest("texture " + std::to_string(texture) + " " + reason);
}

GLint level_parameter(GLuint texture, GLenum name) {
    GLint value = 0;
    glGetTextureLevelParameteriv(texture, 0, name, &value);
    return value;
}

void require_plain_image(GLuint texture) {
    if (glIsTexture(texture) == GL_FALSE) {
        throw InvalidRequest(
            std::to_string(texture) +
            " is not a texture of the current OpenGL context: create it and give it storage first");
    }
    GLint target = GL_NONE;
    glGetTextureParameteriv(texture, GL_TEXTURE_TARGET, &target);
    // A buffer texture has no parameters, and answers with an error.
    if (glGetError() != GL_NO_ERROR || (target != GL_TEXTURE_2D && target != GL_TEXTURE_2D_ARRAY))
        refuse(texture, "is not a GL_TEXTURE_2D or a GL_TEXTURE_2D_ARRAY: copy it into one");
    if (level_parameter(texture, GL_TEXTURE_COMPRESSED) == GL_TRUE)
        refuse(texture, "is compressed: use an uncompressed format");
}

/// What to ask GL for, and what that gives.
struct Packing {
    GLenum format;
    GLenum type;
    Texel texel;
};

/// The narrowest texel that holds the first channel.
Packing packing_of(GLuint texture) {
    const bool is_depth = level_parameter(texture, GL_TEXTURE_DEPTH_SIZE) > 0;
    const GLenum format = is_depth ? GL_DEPTH_COMPONENT : GL_RED;
    const GLint bits =
        level_parameter(texture, is_depth ? GL_TEXTURE_DEPTH_SIZE : GL_TEXTURE_RED_SIZE);
    const GLint kind =
        level_parameter(texture, is_depth ? GL_TEXTURE_DEPTH_TYPE : GL_TEXTURE_RED_TYPE);
    if (bits == 0) refuse(texture, "has no red or depth channel: use a format such as GL_R8");
    if (kind == GL_INT || kind == GL_UNSIGNED_INT)
        refuse(texture, "holds integers: use a normalised or float format, such as GL_R8");

    if (kind == GL_UNSIGNED_NORMALIZED && bits <= 8) return {format, GL_UNSIGNED_BYTE, Texel::u8};
    if (kind == GL_UNSIGNED_NORMALIZED && bits <= 16)
        return {format, GL_UNSIGNED_SHORT, Texel::u16};
    if (kind == GL_FLOAT && bits <= 16) return {format, GL_HALF_FLOAT, Texel::f16};
    return {format, GL_FLOAT, Texel::f32};
}

}  // namespace

Texels texels_of(GLuint texture) {
    require_plain_image(texture);
    Map layout{.width = level_parameter(texture, GL_TEXTURE_WIDTH),
               .height = level_parameter(texture, GL_TEXTURE_HEIGHT),
               .layers = level_parameter(texture, GL_TEXTURE_DEPTH)};
    const auto count = static_cast<std::size_t>(layout.width) * layout.height * layout.layers;
    if (count == 0) refuse(texture, "has no image at level 0: give it storage first");
    const Packing packing = packing_of(texture);
    check("looking at a texture");
    layout.texel = packing.texel;
    const std::size_t bytes = count * bytes_of(packing.texel);
    if (bytes > INT32_MAX)
        refuse(texture, "has 2 GiB or more in its first channel: use a smaller or narrower one");

    const auto pack = [=](GLuint buffer) {
        StateScope state;
        state.read_plainly(buffer);
        glGetTextureImage(texture, 0, packing.format, packing.type, static_cast<GLsizei>(bytes),
                          nullptr);
    };
    return {layout, bytes, pack};
}

}  // namespace dartfield::detail::gl
