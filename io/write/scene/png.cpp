// PNG of 3D points: shaded balls, in 8-bit colour.
#include "io/write/formats.hpp"
#include "io/write/scene/shading.hpp"

namespace dartfield::io {

void write_scene_png(OutputFile& file, PointView points, const WriteOptions& options) {
    const Stage stage(points, options);
    DepthBuffer buffer(stage, options.threads);
    buffer.draw_mesh();
    buffer.draw_balls(progress_of_half(options, 0));
    buffer.draw_lines();
    PngEncoder encoder(file);
    encode(stage, buffer, options.threads, progress_of_half(options, 1), encoder);
}

}  // namespace dartfield::io
