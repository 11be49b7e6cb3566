// What a caller's texture or pixel buffer holds, and how to copy it into a buffer of our own.
#pragma once

#include <cstddef>
#include <functional>

#include "dartfield/gl.hpp"
#include "render/objects.hpp"

namespace dartfield::detail::gl {

struct Texels {
    /// Of the copy, with no `data` yet.
    Map layout;
    /// From the start of the first texel to the end of the last.
    std::size_t bytes = 0;
    /// Queues the copy, to the start of a buffer that has room for it.
    std::function<void(GLuint buffer)> copy_to;
};

/// Both describe the object as it is now, and throw `InvalidRequest` if it cannot be a map.
[[nodiscard]] Texels texels_of(GLuint texture);
[[nodiscard]] Texels texels_of(const dartfield::gl::PixelBuffer& pixels);

}  // namespace dartfield::detail::gl
