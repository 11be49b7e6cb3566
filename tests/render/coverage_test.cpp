// The rasterizer only culls: it never marks a texel that has a free site.
#include "render/coverage_rasterizer.hpp"
#include "sampler/stepper/stepper.hpp"
#include "tests/render/caller.hpp"
#include "tests/sampler/geometry.hpp"

namespace dartfield::test {
namespace {

using detail::Place;
using detail::sites_per_cell;
using detail::texels_per_cell;

constexpr int sites_per_texel = sites_per_cell / texels_per_cell;

/// For each texel: whether one of the points conflicts with every site in it, by the definition.
std::vector<std::uint8_t> truly_covered(const std::vector<Place>& points,
                                        const detail::Metric& metric, int width, int height) {
    std::vector<std::uint8_t> covered(static_cast<std::size_t>(width) * height);
    for (const Place point : points) {
        const int site_x = point.x * sites_per_cell + detail::offset_x(point.offset);
        const int site_y = point.y * sites_per_cell + detail::offset_y(point.offset);
        const auto near = [](int site, int size) {
            return detail::Range<int>{site / sites_per_texel, site / sites_per_texel + 1}
                .widened(10)
                .within({0, size});
        };
        for (int y = near(site_y, height).begin; y < near(site_y, height).end; ++y) {
            for (int x = near(site_x, width).begin; x < near(site_x, width).end; ++x) {
                covered[y * width + x] |= covers(metric, x * sites_per_texel - site_x,
                                                 y * sites_per_texel - site_y, sites_per_texel);
            }
        }
    }
    return covered;
}

}  // namespace

TEST_CASE("the coverage texture marks no texel with a free site, and nearly all others") {
    const Caller caller;
    const detail::gl::CoverageRasterizer rasterizer;
    Random random(1);
    // In cells. The long ones reach the largest coordinates that a tile has.
    for (const auto [columns, rows] : {std::array{150, 90}, {4096, 9}, {7, 4096}, {2, 1}}) {
        for (int trial = 0; trial < 6; ++trial) {
            const detail::Metric metric = random_metric(random);
            std::vector<Place> points(columns * rows / 20 + 1);
            for (Place& point : points) {
                point = {static_cast<std::uint16_t>(random.below(columns)),
                         static_cast<std::uint16_t>(random.below(rows)),
                         detail::make_offset(random.below(sites_per_cell),
                                             random.below(sites_per_cell))};
            }
            const int width = columns * texels_per_cell;
            const int height = rows * texels_per_cell;
            const auto texture = detail::gl::make_byte_texture(width, height);
            const auto buffer =
                detail::gl::make_buffer(points.size() * sizeof(Place), points.data(), 0);
            detail::gl::Canvas canvas{texture.name(), width, height};
            detail::gl::CoverageRasterizer::wipe(canvas);
            rasterizer.draw(canvas, buffer.name(), points.size(), metric);

            const std::vector<std::uint8_t> truth = truly_covered(points, metric, width, height);
            std::vector<std::uint8_t> drawn(truth.size());
            glGetTextureImage(texture.name(), 0, GL_RED_INTEGER, GL_UNSIGNED_BYTE, width * height,
                              drawn.data());
            CAPTURE(columns, rows, trial);
            CHECK(std::ranges::equal(drawn, truth, std::less_equal()));
            CHECK(std::ranges::count(drawn, 1) >= std::ranges::count(truth, 1) * 99 / 100);
        }
    }
}

}  // namespace dartfield::test
