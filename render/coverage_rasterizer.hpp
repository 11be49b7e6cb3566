// The marker that the project grew from (PixelPie: Ip, Yalcin, Luebke and Varshney, HPG 2013):
// disks are drawn into a texture. Here they are shrunk, so that drawing only ever culls.
#pragma once

#include <cstddef>
#include <cstdint>

#include "render/objects.hpp"
#include "sampler/pattern/metric.hpp"

namespace dartfield::detail::gl {

/// A coverage texture, and the part of it that a tile uses, in texels.
struct Canvas {
    GLuint texture = 0;
    int width = 0;
    int height = 0;
    /// What a covered texel holds. 0 for a texture that has not been wiped yet.
    std::uint8_t mark = 0;
};

class CoverageRasterizer {
public:
    CoverageRasterizer();

    /// The longest side that a canvas can have in the current context.
    [[nodiscard]] static int max_side();

    /// Leaves nothing covered. Clearing costs a third as much as drawing, so mostly it only changes
    /// the mark.
    static void wipe(Canvas& canvas);

    /// Marks each texel all of whose sites conflict with one of the first `count` `Place`s in the
    /// buffer `points`. Leaves the context's state as it was.
    void draw(const Canvas& canvas, GLuint points, std::size_t count, const Metric& metric) const;

private:
    Object program_;
    Object vertex_array_;
    Object framebuffer_;
};

}  // namespace dartfield::detail::gl
