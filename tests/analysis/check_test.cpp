#include "dartfield/check.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>
#include <vector>

#include "dartfield/error.hpp"
#include "tests/analysis/brute_force.hpp"
#include "tests/catch.hpp"

namespace dartfield::test {
namespace {

using Point = Point2<double>;
using Set = std::vector<Point>;

constexpr double infinity = std::numeric_limits<double>::infinity();

auto about(double expected) {
    return Catch::Matchers::WithinRel(expected, 2e-9);
}

enum class Layout : std::uint8_t { scattered, clustered, snapped, diagonal, spilling };

/// Points in the box, which starts at the origin; `spilling` ones also lie around it.
Set random_set(Layout layout, std::size_t count, const Point& size, std::uint64_t seed) {
    std::mt19937_64 engine(seed);
    std::uniform_real_distribution<double> unit;
    Set points(count);
    for (Point& point : points) {
        const double shared = unit(engine);
        for (int axis = 0; axis < 2; ++axis) {
            double share = unit(engine);
            if (layout == Layout::clustered && shared < 0.8) share = 0.3 + share * 1e-3;
            if (layout == Layout::snapped) share = std::floor(share * 8) / 8;
            if (layout == Layout::diagonal) share = shared;
            if (layout == Layout::spilling) share = share * 2 - 0.5;
            point[axis] = share * size[axis];
        }
    }
    return points;
}

/// Copies of a set in the unit square, `side` by `side` of them.
Set tiled(const Set& tile, int side) {
    Set points;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            for (const Point& point : tile) points.push_back({point[0] + x, point[1] + y});
        }
    }
    return points;
}

void compare_with_brute_force(const Set& points, const CheckOptions& options) {
    const CheckReport report = check(points, options);
    const BruteForce expected(points, options);
    const std::vector<double> nearest = expected.nearest_distances();
    const auto too_close = [&](double distance) { return distance < options.radius; };
    CHECK(report.count == points.size());
    CHECK(static_cast<long>(report.too_close) == std::ranges::count_if(nearest, too_close));
    CHECK_THAT(report.min_distance, about(std::ranges::min(nearest)));
    CHECK_THAT(report.largest_gap, about(expected.largest_gap()));
    CHECK_THAT(expected.gap_at(report.gap_place), about(report.largest_gap));
}

TEST_CASE("every figure agrees with brute force") {
    const Layout layout = GENERATE(Layout::scattered, Layout::clustered, Layout::snapped,
                                   Layout::diagonal, Layout::spilling);
    const Point size = GENERATE(Point{1, 1}, Point{0.3, 2}, Point{5, 1e-3});
    const std::size_t count = GENERATE(2, 3, 7, 30, 110);
    const Set points = random_set(layout, count, size, count);
    CAPTURE(layout, size, count);

    CheckOptions options{.radius = 0.06, .box = {.high = size}};
    compare_with_brute_force(points, options);
    options.periodic = true;
    if (layout != Layout::spilling && count <= 30) compare_with_brute_force(points, options);
}

TEST_CASE("a tiling of a periodic set has the figures of one tile, on any number of threads") {
    const Set tile = random_set(GENERATE(Layout::scattered, Layout::clustered), 25, {1, 1}, 1);
    const CheckReport one = check(tile, {.radius = 0.1, .periodic = true});
    const Set points = tiled(tile, 40);
    CheckOptions options{.radius = 0.1, .box = {.high = {40, 40}}, .periodic = true};
    const CheckReport many = check(points, options);
    CHECK(many.too_close == 1600 * one.too_close);
    CHECK_THAT(many.min_distance, about(one.min_distance));
    CHECK_THAT(many.largest_gap, about(one.largest_gap));
    CHECK_THAT(many.packing, about(one.packing));

    options.threads = 1;
    const CheckReport serial = check(points, options);
    CHECK(serial.largest_gap == many.largest_gap);
    CHECK(serial.gap_place == many.gap_place);
}

TEST_CASE("one fault in a large lattice is found wherever it is") {
    const CheckOptions options{.radius = 1, .box = {.high = {150, 150}}, .periodic = true};
    Set points = tiled({{0.5, 0.5}}, 150);
    const CheckReport perfect = check(points, options);
    CHECK(perfect.too_close == 0);
    CHECK(perfect.min_distance == 1);
    CHECK_THAT(perfect.largest_gap, about(std::sqrt(0.5)));
    CHECK_THAT(perfect.packing, about(std::numbers::pi / 4));

    const std::size_t index = GENERATE(0, 149, 7'777, 11'325, 22'499);
    SECTION("a point that is missing") {
        const Point missing = points[index];
        points.erase(points.begin() + static_cast<long>(index));
        const CheckReport report = check(points, options);
        CHECK_THAT(report.largest_gap, about(1));
        CHECK_THAT(report.gap_place[0], about(missing[0]));
        CHECK_THAT(report.gap_place[1], about(missing[1]));
    }
    SECTION("a point that is a hair out of place") {
        points[index][0] -= 1e-7;
        const CheckReport report = check(points, options);
        CHECK(report.too_close == 2);
        CHECK_THAT(report.min_distance, about(1 - 1e-7));
    }
}

TEST_CASE("no points leave an endless gap") {
    const CheckReport report = check({}, {.radius = 1});
    CHECK(report.count == 0);
    CHECK(report.min_distance == infinity);
    CHECK(report.largest_gap == infinity);
    CHECK(report.packing == 0);
}

TEST_CASE("one point has no neighbour but its own copies") {
    const Set point{{0, 0}};
    CheckOptions options{.radius = 3.5, .box = {.high = {3, 4}}};
    const CheckReport alone = check(point, options);
    CHECK(alone.min_distance == infinity);
    CHECK(alone.largest_gap == 5);
    CHECK(alone.gap_place == Point{3, 4});

    options.periodic = true;
    const CheckReport repeated = check(point, options);
    CHECK(repeated.min_distance == 3);
    CHECK(repeated.too_close == 1);
    CHECK(repeated.largest_gap == 2.5);
}

TEST_CASE("a million copies of one point are all too close") {
    const CheckReport report = check(Set(1'000'000, {0.25, 0}), {.radius = 0.1});
    CHECK(report.too_close == 1'000'000);
    CHECK(report.min_distance == 0);
    CHECK(report.largest_gap == 1.25);
}

TEST_CASE("the largest gap of a ring is its middle") {
    Set points(20'000);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double angle = static_cast<double>(i) * std::numbers::pi / 10'000;
        points[i] = {std::cos(angle), std::sin(angle)};
    }
    CHECK_THAT(check(points, {.radius = 1, .box = {{-1, -1}, {1, 1}}}).largest_gap, about(1));
}

TEST_CASE("the box is half-open, and points outside it wrap only if it is periodic") {
    const Set points{{0, 0}, {1, 0.25}, {-3, 7.5}, {1e30, 0.75}};
    const CheckReport hard = check(points, {.radius = 0.5});
    CHECK(hard.outside == 3);
    CHECK(hard.too_close == 0);
    CHECK_THAT(hard.largest_gap, about(std::hypot(9.0 / 32, 1)));
    CHECK_THAT(hard.packing, about(std::numbers::pi / 16));

    const CheckReport periodic = check(points, {.radius = 0.5, .periodic = true});
    CHECK(periodic.outside == 3);
    CHECK(periodic.min_distance == 0.25);
    CHECK_THAT(periodic.packing, about(std::numbers::pi / 4));
}

TEST_CASE("gaps in the rim are left out") {
    const Set point{{0, 0}};
    const Box2 box{.high = {4, 5}};
    CHECK(check(point, {.radius = 1, .box = box, .rim = 1}).largest_gap == 5);
    CHECK(check(point, {.radius = 1, .box = box, .rim = 9}).gap_place == Point{2, 2.5});
}

TEST_CASE("neither the units nor map coordinates cost any digits") {
    // Multiples of 2^-20 stay exact under both changes.
    Set points = random_set(Layout::scattered, 500, {0x1p20, 0x1p20}, 2);
    for (Point& point : points) point = {std::floor(point[0]), std::floor(point[1])};
    const bool periodic = GENERATE(false, true);
    const auto measure = [&](double unit, Point low) {
        Set moved = points;
        for (Point& point : moved) point = {low[0] + point[0] * unit, low[1] + point[1] * unit};
        const Box2 box{low, {low[0] + 0x1p20 * unit, low[1] + 0x1p20 * unit}};
        const CheckReport report =
            check(moved, {.radius = 1e4 * unit, .box = box, .periodic = periodic});
        return std::array{report.min_distance / unit, report.largest_gap / unit, report.packing};
    };
    const auto expected = measure(1, {0, 0});
    CHECK(measure(0x1p-20, {500'000, 4'500'000}) == expected);
    CHECK(measure(0x1p-900, {0, 0}) == expected);
    CHECK(measure(0x1p900, {0, 0}) == expected);
}

TEST_CASE("an exception from the progress callback reaches the caller") {
    const auto stop = [](double) { throw Cancelled(); };
    CHECK_THROWS_AS(check(Set(10), {.radius = 1, .progress = stop}), Cancelled);
}

TEST_CASE("a bad request is refused by name") {
    const auto refuses = [](const Set& points, const CheckOptions& options, const char* text) {
        CHECK_THROWS_AS(check(points, options), InvalidRequest);
        CHECK_THROWS_WITH(check(points, options), ContainsSubstring(text));
    };
    for (const double radius : {0.0, -1.0, infinity, std::nan("")}) {
        refuses({}, {.radius = radius}, "the radius is");
    }
    refuses({}, {.radius = 1, .box = {{1, 0}, {0, 1}}}, "box");
    refuses({}, {.radius = 1e-200}, "box");
    refuses({}, {.radius = 1, .periodic = true, .rim = 1}, "rim");
    refuses({}, {.radius = 1, .threads = -1}, "-1");
    refuses({{0, 0}, {0, std::nan("")}}, {.radius = 1}, "index 1");
    refuses({{1e300, 0}}, {.radius = 1}, "1e+300");
}

}  // namespace
}  // namespace dartfield::test
