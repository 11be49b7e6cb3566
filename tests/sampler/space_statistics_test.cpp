// In space: the statistics of sequential dart throwing, and densities that are true to tone.
#include <complex>
#include <numbers>
#include <utility>

#include "tests/sampler/space.hpp"

namespace dartfield::test {
namespace {

using std::numbers::pi;

/// Points for each cubed or squared radius: Zhang and Torquato, Phys. Rev. E 88, 053312 (2013).
constexpr double per_volume = 0.3841307 / (pi / 6);
constexpr double per_area = 0.5470735 / (pi / 4);

void check_packing_and_grid(double side, std::uint64_t seeds) {
    constexpr double limit = 4.5;
    const Box3 box{.high = {side, side, side}};
    // Waves with the period of a cell, which is at least 1.2 radii, and of the next two rounds.
    const double cells = std::floor(side / 1.2001);
    double count = 0;
    std::array<std::complex<double>, 3> waves{};
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        const auto points =
            sample_on_subject(box, {.radius = 1, .boundary = Boundary::periodic, .seed = seed});
        count += static_cast<double>(points.size());
        for (const Place& point : points) {
            for (const double coordinate : point) {
                std::complex<double> wave = std::polar(1.0, 2 * pi * coordinate * cells / side);
                for (std::complex<double>& sum : waves) sum += std::exchange(wave, wave * wave);
            }
        }
    }
    const double expected = static_cast<double>(seeds) * side * side * side * per_volume;
    CAPTURE(count / expected * 0.3841307, count);
    CHECK(std::abs(count - expected) / std::sqrt(0.06 * expected) < limit);
    for (const std::complex<double> sum : waves)
        CHECK(std::abs(sum) / std::sqrt(1.5 * count) < limit);
}

/// How many points lie between two values of x, over those that are due.
double tone(const Points<double, 3>& points, double from, double to, double due_per_length) {
    const auto count =
        std::ranges::count_if(points, [&](const Place& at) { return at[0] >= from && at[0] < to; });
    return static_cast<double>(count) / ((to - from) * due_per_length);
}

}  // namespace

TEST_CASE("a periodic 3D box packs as dart throwing does, and shows no grid", "[space]") {
    check_packing_and_grid(70, 1);
}

TEST_CASE("so do twenty million points", "[space][.long]") {
    check_packing_and_grid(150, 8);
}

TEST_CASE("the density of points does not depend on how a square is triangulated", "[space]") {
    constexpr double radius = 0.006;
    const Soup fan = sheet(1, 300, [](double u, double v) {
        return v < 0.5 ? Place{u, 2 * v * u, 0} : Place{(2 - 2 * v) * u, u, 0};
    });
    for (const Soup& soup : {flat_square(1, 1), flat_square(1, 400), flat_square(110, 130), fan}) {
        CAPTURE(soup.triangles.size());
        const auto points = sample_on_subject(Surface{soup.mesh()}, {.radius = radius});
        const double expected = per_area / radius / radius + 0.232 * 4 / radius;
        CHECK(std::abs(static_cast<double>(points.size()) - expected) <
              4.5 * std::sqrt(0.059 * expected));
        // Nor do they gather on the diagonal, which is an edge of the first and the last.
        const auto near_diagonal = std::ranges::count_if(
            points, [](const Place& at) { return std::abs(at[0] - at[1]) < radius / 4; });
        CHECK(std::abs(static_cast<double>(near_diagonal) - expected * radius / 2) <
              4.5 * std::sqrt(expected * radius / 2));
    }
}

TEST_CASE("a density volume is true to tone, also beside a step", "[space]") {
    const double sparse = GENERATE(0.25, 0.01);
    CAPTURE(sparse);
    const Volume step({4, 1, 1},
                      [&](int x, int, int) { return std::array{1.0, 1.0, sparse, 0.0}[x]; });
    const Box3 box{.high = {32, 45, 45}};
    const auto points = sample_on_subject(
        box, {.radius = 1, .boundary = Boundary::periodic, .density = step.map()});
    const auto check_band = [&](double from, double to, double density) {
        CAPTURE(from);
        const double due = per_volume * 45 * 45 * density;
        const double found = tone(points, from, to, due);
        CHECK(std::abs(found - 1) < 0.02 + 3 / std::sqrt(due * (to - from)));
    };
    check_band(2, 14, 1);
    check_band(15, 16, 1);
    check_band(16, 20, sparse);
    CHECK(std::ranges::none_of(points, [](const Place& at) { return at[0] >= 24; }));
    CHECK(std::ranges::min(points.radii()) >= 1);
}

TEST_CASE("a surface's density is true to tone", "[space]") {
    constexpr double radius = 0.004;
    const Soup soup = flat_square(GENERATE(1, 60), 7);
    const std::vector<float> ramp = at_vertices(soup, [](Place at) { return at[0]; });
    const auto points = sample_on_subject(Surface{soup.mesh(), ramp.data()}, {.radius = radius});
    for (const double from : {0.02, 0.2, 0.5, 0.8}) {
        CAPTURE(from);
        const double due = per_area / radius / radius * (from + 0.08);
        const double found = tone(points, from, from + 0.16, due);
        CHECK(std::abs(found - 1) < 0.015 + 1.5 / std::sqrt(due * 0.16));
    }
    CHECK(check(cloud_of(points), Surface{soup.mesh()}, {.radius = radius}).too_close == 0);
}

}  // namespace dartfield::test
