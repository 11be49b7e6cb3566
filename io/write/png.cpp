// PNG: the dots drawn in 8-bit grey, or in colour if they have classes, and encoded by libpng.
#include <fmt/format.h>
#include <png.h>

#include <string>
#include <variant>

#include "io/chunks.hpp"
#include "io/write/canvas.hpp"
#include "io/write/formats.hpp"

namespace dartfield::io {
namespace {

std::vector<std::uint8_t> draw(const PictureFrame& frame, PointView points,
                               const WriteOptions& options) {
    constexpr std::size_t dots_per_chunk = 65536;
    const DotStyle style(frame, points, options.dot_size);
    Canvas canvas(frame, points.has_classes());
    // Dots go straight onto the canvas, so there is no buffer and nothing to deliver.
    for_each_chunk<std::monostate>(
        {points.size(), dots_per_chunk, options.threads, options.progress},
        [&](Chunk chunk, std::monostate) {
            for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
                canvas.draw_dot(points[index], style.radius(index), style.colour(index));
            }
        },
        [](std::monostate) {});
    return canvas.samples();
}

}  // namespace

void write_png(OutputFile& file, PointView points, const WriteOptions& options) {
    const PictureFrame frame(options.box, options.radius, points.size());
    const std::vector<std::uint8_t> samples = draw(frame, points, options);

    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = frame.width();
    image.height = frame.height();
    image.format = points.has_classes() ? PNG_FORMAT_RGB : PNG_FORMAT_GRAY;
    // Up to three times as fast, and on scattered dots about as small.
    image.flags = PNG_IMAGE_FLAG_FAST;

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string encoded(size, '\0');
    if (!png_image_write_to_memory(&image, encoded.data(), &size, 0, samples.data(), 0, nullptr)) {
        throw Error(fmt::format("cannot encode {}: {}", file.name(), image.message));
    }
    file.write({encoded.data(), size});
}

}  // namespace dartfield::io
