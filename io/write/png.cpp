// PNG: the dots drawn in 8-bit grey, or in colour if they have classes, a band of rows at a time.
#include <algorithm>
#include <variant>

#include "io/chunks.hpp"
#include "io/write/canvas.hpp"
#include "io/write/formats.hpp"
#include "io/write/png_encoder.hpp"

namespace dartfield::io {

void write_png(OutputFile& file, PointView points, const WriteOptions& options) {
    // Each band looks at every dot, so the largest picture without a page is one band.
    constexpr int pixels_per_band = 4100 * 4100;
    constexpr std::size_t dots_per_chunk = 16384;

    const PictureFrame frame(options, Format::png, points.size());
    const DotStyle style(frame, points, options.dot_size);
    PngEncoder encoder(file);
    encoder.begin(frame.width(), frame.height(), points.has_classes(), frame.pixels_per_inch());
    const int band_rows = pixels_per_band / frame.width();
    for (int top = 0; top < frame.height(); top += band_rows) {
        const int rows = std::min(band_rows, frame.height() - top);
        const auto progress = [&](double share) {
            if (options.progress) options.progress((top + share * rows) / frame.height());
        };
        Canvas canvas(frame, top, rows, points.has_classes());
        // Dots go straight onto the canvas, so there is no buffer and nothing to deliver.
        for_each_chunk<std::monostate>(
            {points.size(), dots_per_chunk, options.threads, progress},
            [&](Chunk chunk, std::monostate) {
                for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
                    canvas.draw_dot(points[index], style.radius(index), style.colour(index));
                }
            },
            [](std::monostate) {});
        encoder.write(canvas.samples());
    }
    encoder.finish();
}

}  // namespace dartfield::io
