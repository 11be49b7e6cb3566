// The analysis against known answers, and against sums taken straight from the definitions.
#include "dartfield/analyze.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <random>
#include <vector>

#include "dartfield/error.hpp"
#include "tests/catch.hpp"

namespace dartfield::test {
namespace {

using std::numbers::pi;
using PointList = std::vector<Point2<double>>;

PointList white_noise(int count, const Box2& box, unsigned seed) {
    std::mt19937_64 random(seed);
    const auto draw = [&](int axis) {
        return std::uniform_real_distribution(box.low[axis], box.high[axis])(random);
    };
    PointList points(count);
    for (Point2<double>& point : points) point = {draw(0), draw(1)};
    return points;
}

/// One point in each unit square, within a square of side `jitter` at its middle.
PointList grid(int side, double jitter, unsigned seed = 0) {
    PointList points = white_noise(side * side, {{-0.5, -0.5}, {0.5, 0.5}}, seed);
    for (int index = 0; index < side * side; ++index) {
        const auto [row, column] = std::div(index, side);
        points[index] = {column + 0.5 + jitter * points[index][0],
                         row + 0.5 + jitter * points[index][1]};
    }
    return points;
}

/// At so many pixels from the centre.
double power_at(const Spectrum& spectrum, int x, int y) {
    return spectrum.power[(y + spectrum.size / 2) * spectrum.size + x + spectrum.size / 2];
}

double mean(std::span<const double> values) {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

/// The periodogram of the whole box, at a whole number of cycles on each side.
double direct_power(const PointList& points, const Box2& box, bool periodic, int x, int y) {
    std::complex<double> sum;
    double squared_weights = 0;
    for (const Point2<double>& point : points) {
        const double u = (point[0] - box.low[0]) / (box.high[0] - box.low[0]);
        const double v = (point[1] - box.low[1]) / (box.high[1] - box.low[1]);
        const double weight = periodic ? 1 : std::pow(std::sin(pi * u) * std::sin(pi * v), 2);
        sum += std::polar(weight, -2 * pi * (x * u + y * v));
        squared_weights += weight * weight;
    }
    return std::norm(sum) / squared_weights;
}

}  // namespace

TEST_CASE("the spectrum agrees with a direct sum") {
    const bool periodic = GENERATE(false, true);
    const int aspect = GENERATE(1, 2);
    const Box2 box{{500'000, -3}, {500'000 + 8.0 * aspect, 5}};
    const PointList points = white_noise(100, box, 1);
    const Spectrum spectrum =
        analyze(points, {.box = box, .periodic = periodic, .frequency_range = 2}).spectrum;
    REQUIRE(spectrum.step * 8 * aspect == Approx(1));
    REQUIRE(spectrum.size == (aspect == 1 ? 40 : 58));

    double worst = 0;
    for (int y = -spectrum.size / 2 / aspect; y < spectrum.size / 2 / aspect; ++y) {
        for (int x = -spectrum.size / 2; x < spectrum.size / 2; ++x) {
            // The mean density is taken out of these.
            if (std::max(std::abs(x), std::abs(y)) <= (periodic ? 0 : 1)) continue;
            const double expected = direct_power(points, box, periodic, x, y);
            worst = std::max(worst, std::abs(power_at(spectrum, x, y * aspect) - expected));
        }
    }
    CHECK(worst < 2e-3);
    CHECK(power_at(spectrum, 0, 0) == 0);
}

TEST_CASE("white noise is flat at 1, in every direction and at every distance") {
    const bool periodic = GENERATE(false, true);
    // One window for the box; windows that overlap; and a strip.
    const auto [count, width] = GENERATE(table<int, double>({{200, 1}, {1500, 1.5}, {1500, 40}}));
    CAPTURE(periodic, count, width);
    const Box2 box{.high = {width, 1}};
    Analyzer analyzer(
        {.box = box, .periodic = periodic, .spectrum_size = 64, .frequency_range = 2});
    for (int seed = 0; seed < 18'000 / count; ++seed) analyzer.add(white_noise(count, box, seed));
    const Analysis found = analyzer.result();

    CHECK(found.count == 18'000);
    CHECK(mean(found.radial_mean.y) == Approx(1).margin(0.03));
    // The box's edges would show here, as a cross.
    for (int pixel = 1; pixel < found.spectrum.size / 2; ++pixel) {
        CHECK(power_at(found.spectrum, pixel, 0) == Approx(1).margin(0.45));
    }
    CHECK(mean(std::span(found.anisotropy.y).subspan(8)) ==
          Approx(found.anisotropy_floor).margin(0.7));
    const std::span pairs(found.pair_correlation.y);
    CHECK(mean(pairs.first(40)) == Approx(1).margin(0.05));
    CHECK(mean(pairs.last(40)) == Approx(1).margin(0.015));
    if (periodic) CHECK(found.mean_distance / found.spacing == Approx(0.5).margin(0.01));
}

TEST_CASE("a lattice has its peaks, and nothing between them") {
    const bool periodic = GENERATE(false, true);
    const int side = GENERATE(16, 40);
    const auto length = static_cast<double>(side);
    const Analysis found = analyze(grid(side, 0), {.box = {.high = {length, length}},
                                                   .periodic = periodic,
                                                   .spectrum_size = 80,
                                                   .frequency_range = 2.5});
    // A window has 16 x 16 points, of which the taper leaves four ninths of the power.
    const double peak = periodic && side == 16 ? 256 : 256 * 4.0 / 9;
    REQUIRE(found.spectrum.step == Approx(1.0 / 16));
    const auto is_by_peak = [](int pixel) { return (std::abs(pixel) + 1) % 16 <= 2; };
    double stray = 0;
    for (int y = -40; y < 40; ++y) {
        for (int x = -40; x < 40; ++x) {
            const double power = power_at(found.spectrum, x, y);
            if (!is_by_peak(x) || !is_by_peak(y) || std::max(std::abs(x), std::abs(y)) <= 1) {
                stray = std::max(stray, power);
            } else if (x % 16 == 0 && y % 16 == 0) {
                CHECK(power == Approx(peak).epsilon(1e-3));
            }
        }
    }
    CHECK(stray < 1e-4);
    CHECK(found.anisotropy.y[15] > 5);
    CHECK(found.min_distance == 1);
    CHECK(found.packing == Approx(pi / 4));
    CHECK(found.relative_radius == Approx(std::sqrt(std::sqrt(3) / 2)));
    CHECK(found.largest_gap == Approx(std::sqrt(0.5)));
    CHECK(std::ranges::max(std::span(found.pair_correlation.y).first(39)) == 0);
}

TEST_CASE("a jittered grid has the spectrum that theory gives") {
    const Analysis found = analyze(
        grid(160, 1), {.box = {.high = {160, 160}}, .spectrum_size = 32, .frequency_range = 1});
    const auto sinc = [](int pixel) { return std::sin(pi * pixel / 16) / (pi * pixel / 16); };
    for (int pixel = 3; pixel < 16; ++pixel) {
        const double on_axes =
            power_at(found.spectrum, pixel, 0) + power_at(found.spectrum, 0, pixel);
        CHECK(on_axes / 2 == Approx(1 - std::pow(sinc(pixel), 2)).epsilon(0.25));
    }
}

TEST_CASE("distances agree with a look at every pair") {
    const bool periodic = GENERATE(false, true);
    const Box2 box{.high = {GENERATE(5.0, 10.0, 30.0), 10}};
    const PointList points = white_noise(static_cast<int>(box.high[0] * 10), box, 2);
    const Analysis found = analyze(points, {.box = box, .periodic = periodic, .spectrum_size = 32});
    const double bin_width = 2 * found.pair_correlation.x[0];
    const auto count = static_cast<double>(points.size());

    std::vector<double> pairs(found.pair_correlation.y.size());
    std::vector<double> shares(found.nearest_distances.y.size());
    for (const Point2<double>& point : points) {
        double nearest = HUGE_VAL;
        for (const Point2<double>& other : points) {
            if (&other == &point) continue;
            const auto apart = [&](int axis) {
                const double offset = other[axis] - point[axis];
                return periodic ? std::remainder(offset, box.high[axis]) : offset;
            };
            const double distance = std::hypot(apart(0), apart(1));
            nearest = std::min(nearest, distance);
            if (const auto bin = static_cast<std::size_t>(distance / bin_width);
                bin < pairs.size()) {
                ++pairs[bin];
            }
        }
        shares[std::min<std::size_t>(static_cast<std::size_t>(nearest / 0.02), 99)] += 1 / count;
    }
    CHECK_THAT(found.nearest_distances.y, Catch::Matchers::Approx(shares));

    for (std::size_t bin = 0; bin < pairs.size(); ++bin) {
        // How much of the box stays in it when it is moved this far, over all directions.
        const double distance = found.pair_correlation.x[bin];
        const double area = box.high[0] * 10;
        const double overlap =
            periodic ? area : area - distance * (2 * (box.high[0] + 10) - distance) / pi;
        pairs[bin] /= count * (count - 1) * 2 * pi * distance * bin_width * overlap / (area * area);
    }
    CHECK_THAT(found.pair_correlation.y, Catch::Matchers::Approx(pairs).epsilon(2e-3));
}

TEST_CASE("a crowd is represented by a fair sample") {
    PointList points = white_noise(10'000, {.high = {0.25, 0.25}}, 3);
    std::ranges::sort(points);
    const Curve curve =
        analyze(points, {.spectrum_size = 16, .frequency_range = 1}).pair_correlation;
    // Sixteen times as dense as the box, less what the edges of each cut off.
    const double cut = 4 * curve.x[20] / pi;
    CHECK(mean(std::span(curve.y).subspan(10, 21)) ==
          Approx(16 * (1 - 4 * cut) / (1 - cut)).epsilon(0.03));
}

TEST_CASE("the close-up of a wide gap keeps the gap in view") {
    PointList points = white_noise(20'000, {.high = {0.5, 1}}, 8);
    const Analysis found = analyze(points, {.spectrum_size = 16, .frequency_range = 0.25});
    const auto& [box, shown] = found.around_gap;
    CHECK(found.gap_place[0] == 1);
    CHECK(box.high[0] == Approx(1));
    CHECK(box.low[0] > 0.1);
    CHECK(shown.size() == 10'000);
    std::erase_if(points, [&](const Point2<double>& point) {
        return point[0] < box.low[0] || point[1] < box.low[1] || point[1] > box.high[1];
    });
    CHECK(std::abs(std::ssize(points) - 10'000) <= 1);
}

TEST_CASE("sets are averaged, and the largest gap is traced to its set") {
    const AnalysisOptions options{
        .box = {.high = {10, 10}}, .periodic = true, .radius = 0.5, .frequency_range = 1};
    PointList holed = grid(10, 0);
    holed[0] = {15, -5};  // Wraps to the middle, and leaves a hole at the corner.
    Analyzer analyzer(options);
    analyzer.add(grid(10, 0.1));
    analyzer.add(holed);
    const Analysis both = analyzer.result();

    CHECK(both.sets == 2);
    CHECK(both.count == 200);
    CHECK(both.outside == 1);
    CHECK(both.packing == Approx(pi / 16));
    CHECK(both.min_distance == Approx(std::sqrt(0.5)));
    CHECK(both.gap_set == 1);
    CHECK(both.largest_gap == Approx(1));
    CHECK(both.gap_place[0] == Approx(0.5));
    CHECK(both.around_gap.box.low[0] == Approx(-4.5));
    CHECK(both.around_gap.points.size() == 100);
    CHECK(2 * power_at(both.spectrum, 3, -7) ==
          Approx(power_at(analyze(holed, options).spectrum, 3, -7) +
                 power_at(analyze(grid(10, 0.1), options).spectrum, 3, -7)));
}

TEST_CASE("points outside the walls are left out of the spectrum and the curves") {
    PointList points = white_noise(300, {}, 4);
    const Analysis inside = analyze(points, {.frequency_range = 1});
    points.push_back({50, 0.5});
    const Analysis all = analyze(points, {.frequency_range = 1});
    CHECK(all.outside == 1);
    CHECK(all.spectrum.power == inside.spectrum.power);
    CHECK(all.pair_correlation.y == inside.pair_correlation.y);
    CHECK(all.nearest_distances.y == inside.nearest_distances.y);
}

TEST_CASE("neither the threads nor the scale change the analysis") {
    const auto run = [](int threads, double scale) {
        const Box2 box{.high = {scale, scale}};
        return analyze(white_noise(10'000, box, 5),
                       {.box = box, .spectrum_size = 32, .frequency_range = 1, .threads = threads});
    };
    const Analysis one = run(1, 1);
    const Analysis other = run(3, std::ldexp(1.0, GENERATE(0, -600, 600)));
    CHECK(one.spectrum.power == other.spectrum.power);
    CHECK(one.pair_correlation.y == other.pair_correlation.y);
    CHECK(one.packing == other.packing);
}

TEST_CASE("a set that is cancelled is not added") {
    const double moment = GENERATE(0.0, 0.5, 0.9);
    std::stop_source stop;
    bool is_armed = false;
    Analyzer analyzer({.spectrum_size = 32,
                       .threads = 1,
                       .progress =
                           [&](double share) {
                               if (is_armed && share >= moment) stop.request_stop();
                           },
                       .stop = stop.get_token()});
    analyzer.add(white_noise(50, {}, 6));
    const Analysis before = analyzer.result();
    is_armed = true;
    CHECK_THROWS_AS(analyzer.add(white_noise(50, {}, 7)), Cancelled);
    CHECK(analyzer.result().sets == 1);
    CHECK(analyzer.result().spectrum.power == before.spectrum.power);
}

TEST_CASE("a bad analysis is refused with its cause") {
    const PointList pair{{0.25, 0}, {0.5, 0}};
    const auto refuses = [](const PointList& points, const AnalysisOptions& options,
                            const char* cause) {
        CHECK_THROWS_WITH(analyze(points, options), ContainsSubstring(cause));
    };
    refuses({}, {}, "two or more");
    refuses({{0.5, 0.5}, {2, 2}}, {}, "holds 1 of the 2");
    refuses({{0.5, 0.5}, {NAN, 0}}, {}, "index 1");
    refuses(pair, {.box = {.high = {1, 1e-9}}}, "form a line");
    refuses(pair, {.box = {.high = {1, 0}}}, "box");
    refuses(pair, {.radius = -1}, "radius");
    refuses(pair, {.periodic = true, .rim = 1}, "rim");
    refuses(pair, {.spectrum_size = 101}, "even");
    refuses(pair, {.spectrum_size = 16}, "32 or more");
    refuses(pair, {.frequency_range = NAN}, "frequency range");
    refuses(pair, {.threads = -1}, "thread");
    CHECK_THROWS_AS(Analyzer({}).result(), InvalidRequest);
    // On the wall, neither point has any weight.
    CHECK(std::ranges::max(analyze(pair, {}).radial_mean.y) == 0);
}

}  // namespace dartfield::test
