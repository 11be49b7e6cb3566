// A pixel buffer is copied as it lies, gaps and all, and the map keeps its strides.
#include <string>

#include "render/texels.hpp"
#include "sampler/text.hpp"

namespace dartfield::detail::gl {
namespace {

using dartfield::gl::PixelBuffer;

[[noreturn]] void refuse(const PixelBuffer& pixels, const std::string& reason) {
    throw InvalidRequest("pixel buffer " + std::to_string(pixels.buffer) + " " + reason);
}

/// GL may use a mapped buffer only if the mapping is persistent.
bool is_lent_to_host(GLuint buffer) {
    GLint is_mapped = GL_FALSE;
    GLint access = 0;
    glGetNamedBufferParameteriv(buffer, GL_BUFFER_MAPPED, &is_mapped);
    glGetNamedBufferParameteriv(buffer, GL_BUFFER_ACCESS_FLAGS, &access);
    return is_mapped == GL_TRUE && (access & GL_MAP_PERSISTENT_BIT) == 0;
}

/// With every stride spelled out.
Map layout_of(const PixelBuffer& pixels) {
    if (pixels.width < 1 || pixels.height < 1 || pixels.layers < 1)
        refuse(pixels, "has no texels: give a width, a height and layers of at least 1");
    const std::size_t size = bytes_of(pixels.texel);
    const auto stride = [&](std::size_t given, std::size_t packed) {
        if (given % size != 0) {
            refuse(pixels, "has a stride of " + std::to_string(given) +
                               " bytes: make it a multiple of the texel's " + std::to_string(size));
        }
        return given != 0 ? given : packed;
    };
    Map layout{.width = pixels.width,
               .height = pixels.height,
               .layers = pixels.layers,
               .texel = pixels.texel};
    layout.texel_bytes = stride(pixels.texel_bytes, size);
    layout.row_bytes = stride(pixels.row_bytes, layout.texel_bytes * pixels.width);
    layout.layer_bytes = stride(pixels.layer_bytes, layout.row_bytes * pixels.height);
    return layout;
}

/// A double cannot wrap around, and is exact for any size that a buffer has.
double extent_of(const Map& layout) {
    const auto reach = [](int count, std::size_t stride) {
        return (count - 1) * static_cast<double>(stride);
    };
    return reach(layout.layers, layout.layer_bytes) + reach(layout.height, layout.row_bytes) +
           reach(layout.width, layout.texel_bytes) + static_cast<double>(bytes_of(layout.texel));
}

}  // namespace

Texels texels_of(const PixelBuffer& pixels) {
    const std::size_t room = buffer_bytes(pixels.buffer);
    if (is_lent_to_host(pixels.buffer)) refuse(pixels, "is mapped: unmap it first");
    const Map layout = layout_of(pixels);
    const double end = static_cast<double>(pixels.offset) + extent_of(layout);
    if (end > static_cast<double>(room)) {
        refuse(pixels, "has " + std::to_string(room) + " bytes, but its texels need " +
                           number_text(end, std::chars_format::general, 16) +
                           ": check the size, the strides and the offset");
    }

    const std::size_t bytes = static_cast<std::size_t>(end) - pixels.offset;
    const auto copy = [=](GLuint buffer) {
        glCopyNamedBufferSubData(pixels.buffer, buffer, static_cast<GLintptr>(pixels.offset), 0,
                                 static_cast<GLsizeiptr>(bytes));
    };
    return {layout, bytes, copy};
}

}  // namespace dartfield::detail::gl
