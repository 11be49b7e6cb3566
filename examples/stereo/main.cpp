// example-stereo [LEFT.pgm RIGHT.pgm] [CLOUD.ply]
//
// Turns a rectified stereo pair into a point cloud that is as dense far away as it is near, and
// checks the result. Given no pair, it renders one. Start reading at pipeline.cpp.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include "examples/stereo/files.hpp"
#include "examples/stereo/pipeline.hpp"
#include "examples/stereo/scene.hpp"
#include "examples/stereo/spacing.hpp"

namespace stereo {
namespace {

class Checks {
public:
    void expect(bool holds, const char* claim) {
        std::printf("%s: %s\n", holds ? "ok" : "FAILED", claim);
        all_hold_ = all_hold_ && holds;
    }
    [[nodiscard]] bool all_hold() const { return all_hold_; }

private:
    bool all_hold_ = true;
};

void check_against_cpu(const Image<Disparity>& found, const Pair& pair, Checks& checks) {
    const Image<Disparity> expected = match_on_cpu(pair);
    const auto [ours, theirs] = std::ranges::mismatch(found.pixels, expected.pixels);
    const bool is_same = ours == found.pixels.end();
    if (!is_same) {
        const auto index = ours - found.pixels.begin();
        std::printf("at column %td of row %td the GPU has %d sixteenths and the CPU %d\n",
                    index % found.width, index / found.width, *ours, *theirs);
    }
    checks.expect(is_same, "the GPU's disparity is exactly the CPU's");
}

void check_against_scene(const Image<Disparity>& found, Checks& checks) {
    int on_surfaces = 0;
    int matched = 0;
    int right = 0;
    for (int y = 0; y < found.height; ++y) {
        for (int x = 0; x < found.width; ++x) {
            const float truth = true_disparity(x, y);
            on_surfaces += truth > 0;
            if (found(x, y) == no_disparity) continue;
            ++matched;
            right += std::abs(static_cast<float>(found(x, y)) / subpixels - truth) <= 0.5F;
        }
    }
    std::printf("%.1f%% of the scene is matched, %.1f%% of that within half a pixel\n",
                100.0 * matched / on_surfaces, 100.0 * right / matched);
    checks.expect(matched > 0.8 * on_surfaces && right > 0.95 * matched,
                  "the disparity is the scene's");
}

/// The greatest of a figure over the bands, divided by the least.
float spread(const std::vector<Band>& bands, float Band::* figure) {
    const auto [least, greatest] = std::ranges::minmax(bands, {}, figure);
    return greatest.*figure / least.*figure;
}

void print(const Reconstruction& result, const std::vector<Band>& bands) {
    const Milliseconds& times = result.milliseconds;
    std::printf("%d x %d pixels, %d disparities, %zu points\n", result.disparity.width,
                result.disparity.height, disparity_count, result.cloud.size());
    std::printf("match %.3f ms, density %.3f ms, sample %.3f ms, lift %.3f ms\n", times.match,
                times.density, times.sample, times.lift);
    for (const Band& band : bands) {
        std::printf(
            "%5.1f to %5.1f m deep: nearest neighbour %.1f cm, %.0f points a square metre\n",
            band.from, band.to, 100 * band.nearest_neighbour, band.points_per_square_metre);
    }
}

bool run(const std::vector<std::string>& paths) {
    const bool is_own_scene = paths.size() < 2;
    const Pair pair = is_own_scene ? render_scene() : read_pair(paths[0], paths[1]);
    const Reconstruction result = reconstruct(pair);
    const std::vector<Band> bands = measure_bands(result.cloud);
    print(result, bands);
    if (paths.size() % 2 == 1) write_ply(paths.back(), result.cloud);

    Checks checks;
    check_against_cpu(result.disparity, pair, checks);
    checks.expect(!result.cloud.empty(), "there are surfaces to put points on");
    checks.expect(
        std::ranges::all_of(result.cloud, [](const Point3& point) { return point.z > 0; }),
        "no point lies where the density is 0");
    // Another pair may show surfaces too far off for its pixels to be spaced evenly on them.
    if (is_own_scene) {
        check_against_scene(result.disparity, checks);
        checks.expect(!bands.empty() && spread(bands, &Band::points_per_square_metre) < 1.2F &&
                          spread(bands, &Band::nearest_neighbour) < 1.3F,
                      "the spacing is even in depth");
    }
    return checks.all_hold();
}

}  // namespace
}  // namespace stereo

int main(int argc, char** argv) try {
    const std::vector<std::string> paths(argv + 1, argv + argc);
    // The ending keeps a lone image from being taken for the output, and overwritten.
    if (paths.size() > 3 || (paths.size() % 2 == 1 && !paths.back().ends_with(".ply"))) {
        std::puts("Usage: example-stereo [LEFT.pgm RIGHT.pgm] [CLOUD.ply]");
        return 2;
    }
    if (!stereo::run(paths)) return 1;
    std::puts("Every check passed");
} catch (const std::exception& error) {
    std::printf("Cannot run: %s\n", error.what());
    return 1;
}
