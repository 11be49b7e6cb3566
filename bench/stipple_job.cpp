// Times what `dartfield stipple photograph.jpg --count 1e5 -o dots.svg` does, from file to file.
#include "bench/stipple_job.hpp"

#include <cstdio>
// After <cstdio>, which it needs and does not include.
#include <jpeglib.h>

#include <cerrno>
#include <cmath>
#include <filesystem>
#include <memory>
#include <random>
#include <vector>

#include "bench/scratch_folder.hpp"
#include "dartfield/io.hpp"
#include "dartfield/stipple.hpp"
#include "io/system.hpp"

namespace dartfield::bench {
namespace {

using std::filesystem::path;

/// Shading, sharp edges and a sensor's noise, in 4000 x 3000 colour pixels.
void save_photograph(const path& name) {
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(name.c_str(), "wb"), std::fclose);
    if (!file) io::throw_system_error(errno, "write", name.string());
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file.get());
    jpeg.image_width = 4000;
    jpeg.image_height = 3000;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 92, TRUE);
    jpeg_start_compress(&jpeg, TRUE);

    std::minstd_rand noise(1);
    std::vector<JSAMPLE> row(3 * jpeg.image_width);
    for (unsigned y = 0; y < jpeg.image_height; ++y) {
        for (unsigned x = 0; x < jpeg.image_width; ++x) {
            const double rings = std::fmod(std::hypot(x - 1500.0, y - 1200.0), 600) / 600;
            const double grey = 200 * rings + static_cast<double>(noise() % 12);
            for (int channel = 0; channel < 3; ++channel) {
                row[3 * x + channel] = static_cast<JSAMPLE>(grey + 20 * channel);
            }
        }
        JSAMPROW start = row.data();
        jpeg_write_scanlines(&jpeg, &start, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
}

}  // namespace

Row photograph_to_svg(Sampler& /*sampler*/, const Box2& /*box*/, const Options& options) {
    const ScratchFolder folder;
    save_photograph(folder / "photograph.jpg");
    return median_of_runs(options, [&](const Options& next) {
        io::PointWriter writer(folder / "dots.svg");
        const io::Image image = io::read_map(folder / "photograph.jpg", io::MapUse::picture);
        Stipples<double> stipples = stipple(image.map(), {}, next);
        order_for_pen<double>(stipples.points, next);
        writer.write(
            stipples.points,
            {.box = stipples.box, .threads = next.threads, .page = io::Page{.dot = stipples.dot}});
        return stipples.points.size();
    });
}

}  // namespace dartfield::bench
