#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>
#include <vector>

#include "dartfield/check.hpp"
#include "dartfield/error.hpp"
#include "tests/analysis/convex.hpp"
#include "tests/analysis/shapes.hpp"
#include "tests/catch.hpp"

namespace dartfield::test {
namespace {

using std::numbers::pi;

constexpr double infinity = std::numeric_limits<double>::infinity();

auto about(double expected, double share = 3e-9) {
    return Catch::Matchers::WithinRel(expected, share);
}

CheckReport3 judge(const Places& points, const Domain3& domain, const CheckOptions3& options) {
    return check(cloud_of(points), domain, options);
}

Places any_points(std::size_t count) {
    const Spread spread = GENERATE(Spread::scattered, Spread::clustered, Spread::snapped,
                                   Spread::flat, Spread::spilling);
    return random_places(spread, count, count);
}

/// All but the gap's size, and what is outside.
void check_against_points(const CheckReport3& report, const Places& points, double radius) {
    std::vector<double> nearest(points.size());
    for (std::size_t index = 0; index < points.size(); ++index) {
        nearest[index] = distance(points[index], all_but(points, index));
    }
    const auto is_too_close = [&](double spacing) { return spacing < radius; };
    CHECK(report.count == points.size());
    CHECK(std::cmp_equal(report.too_close, std::ranges::count_if(nearest, is_too_close)));
    CHECK_THAT(report.min_distance, about(std::ranges::min(nearest)));
    CHECK_THAT(distance(report.gap_place, points), about(report.largest_gap));
}

/// One with no two faces alike, and none along an axis.
Soup tetrahedron() {
    const Place a{-0.2, 0.1, 0};
    const Place b{1.3, -0.1, 0.1};
    const Place c{0.4, 1.4, 0.2};
    const Place d{0.5, 0.4, 1.5};
    return Soup().add(a, c, b).add(a, b, d).add(b, c, d).add(c, a, d);
}

/// The square from 0 to `side`, in `strips` strips of two needles.
Soup square(double side, int strips) {
    Soup soup;
    for (int strip = 0; strip < strips; ++strip) {
        const double left = side * strip / strips;
        const double right = side * (strip + 1) / strips;
        soup.add({left, 0, 0}, {right, 0, 0}, {right, side, 0}, {left, side, 0});
    }
    return soup;
}

TEST_CASE("a box in space agrees with brute force") {
    const Places points = any_points(GENERATE(2, 5, 50));
    const Box3 box = GENERATE(Box3{}, Box3{{0, 0, 0.2}, {0.9, 2, 0.21}});
    const CheckReport3 report = judge(points, box, {.radius = 0.15});
    check_against_points(report, points, 0.15);
    CHECK_THAT(report.largest_gap, about(Convex::box(box).largest_gap(points)));
}

TEST_CASE("a periodic box in space is like the middle of a stack of copies") {
    const Places tile = random_places(
        GENERATE(Spread::scattered, Spread::clustered, Spread::snapped), GENERATE(1, 3, 60), 1);
    const CheckReport3 one = judge(tile, Box3{}, {.radius = 0.2, .periodic = true});
    const Places points = stacked(tile, {3, 3, 3});
    const Box3 stack{.high = {3, 3, 3}};
    const CheckReport3 middle = judge(points, stack, {.radius = 0.2, .rim = 1});
    CHECK_THAT(one.largest_gap, about(middle.largest_gap));
    CHECK_THAT(one.min_distance, about(middle.min_distance));
    CHECK_THAT(one.packing, about(static_cast<double>(tile.size()) * pi / 750));
    CHECK(judge(points, stack, {.radius = 0.2, .periodic = true}).too_close == 27 * one.too_close);
}

TEST_CASE("lattices in space have their known gaps, and a vacancy is found") {
    const auto [tile, spacing, gap] = GENERATE(table<Places, double, double>(
        {{{{0, 0, 0}}, 1, std::sqrt(0.75)},
         {{{0, 0, 0}, {0.5, 0.5, 0.5}}, std::sqrt(0.75), std::sqrt(5) / 4},
         {{{0, 0, 0}, {0.5, 0.5, 0}, {0.5, 0, 0.5}, {0, 0.5, 0.5}}, std::sqrt(0.5), 0.5}}));
    // Tenths are inexact, so that rounding decides every tie.
    Places points = stacked(tile, {9, 9, 9});
    for (Place& point : points) point = {point[0] * 0.1, point[1] * 0.1, point[2] * 0.1};
    const Box3 box{.high = {0.9, 0.9, 0.9}};
    const CheckOptions3 options{.radius = 0.05, .periodic = true};
    const CheckReport3 perfect = judge(points, box, options);
    CHECK_THAT(perfect.min_distance, about(spacing / 10));
    CHECK_THAT(perfect.largest_gap, about(gap / 10));

    const CheckReport3 holed = judge(all_but(points, 400), box, options);
    CHECK_THAT(holed.largest_gap, about(spacing / 10));
    CHECK(distance(holed.gap_place, points[400]) < 1e-9);
}

TEST_CASE("the largest gap of a sphere of points is its middle") {
    Places points = random_places(Spread::spilling, 3000, 3);
    for (Place& point : points) {
        const Place offset = minus(point, {0.5, 0.5, 0.5});
        const double size = distance(offset, Place{});
        point = {offset[0] / size, offset[1] / size, offset[2] / size};
    }
    const Box3 box{{-1, -1, -1}, {1, 1, 1}};
    CHECK_THAT(judge(points, box, {.radius = 1}).largest_gap, about(1));
}

TEST_CASE("a surface agrees with brute force") {
    const Places points = any_points(GENERATE(2, 26));
    const Soup soup = tetrahedron().add({0, 0, 0}, {1, 1, 1}, {1, 1.001, 1});
    const CheckReport3 report = judge(points, Surface{soup.mesh()}, {.radius = 0.15});
    check_against_points(report, points, 0.15);
    CHECK_THAT(report.largest_gap, about(soup.largest_gap_on(points)));
}

TEST_CASE("a flat square has the figures of the plane, however it is cut up and wherever it is") {
    Places points = random_places(Spread::scattered, 3000, 4);
    std::vector<Point2<double>> flat;
    for (Place& point : points) {
        point = {std::floor(point[0] * 0x1p20) / 0x1p20, std::floor(point[1] * 0x1p20) / 0x1p20, 0};
        flat.push_back({point[0], point[1]});
    }
    const CheckReport expected = check(flat, {.radius = 0.01});

    Soup soup = square(1, GENERATE(1, 1024));
    soup.add({5, 5, 5}, {5.1, 5.1, 5.1}, {5.3, 5.3, 5.3}).add({7, 0, 0}, {7, 0, 0}, {8, 0, 0});
    const Place origin = GENERATE(Place{}, Place{-500'000, -4'500'000, -100});
    for (Places* places : {&points, &soup.vertices}) {
        for (Place& place : *places) place = minus(place, origin);
    }
    const int threads = GENERATE(1, 2);
    const CheckReport3 report = judge(points, Surface{soup.mesh()},
                                      {.radius = 0.01, .tolerance = 1e-9, .threads = threads});
    CHECK(report.outside == 0);
    CHECK(report.too_close == expected.too_close);
    CHECK(report.min_distance == expected.min_distance);
    CHECK_THAT(report.largest_gap, about(expected.largest_gap));
    CHECK_THAT(report.packing, about(expected.packing));
}

TEST_CASE("points off a surface are counted") {
    const Soup soup = square(1, 1);
    const Places points{{0.5, 0.5, 0.009}, {1.005, 1.005, 0}, {0.2, 0.5, -0.011}, {1.02, 0.5, 0}};
    CHECK(judge(points, Surface{soup.mesh()}, {.radius = 1}).outside == 2);
    CHECK(judge(points, Surface{soup.mesh()}, {.radius = 1, .tolerance = 0.008}).outside == 3);
}

TEST_CASE("the two sides of a sheet ignore each other") {
    const Soup sheet = square(1, 1).add({0, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 0, 0});
    const Surface two_sided{.mesh = sheet.mesh(), .is_two_sided = true};
    const Places points{{0.5, 0.5, 0}, {0.5, 0.4, 0}};
    const std::vector<std::uint32_t> faces{0, 3};
    const std::vector<Point3<float>> normals{{0, 0, 2}, {0, 0.5, -1}};
    for (const CheckOptions3& options :
         {CheckOptions3{.radius = 0.5, .faces = faces},
          CheckOptions3{.radius = 0.5, .normals = cloud_of(normals)}}) {
        const CheckReport3 report = judge(points, two_sided, options);
        CHECK(report.min_distance == infinity);
        CHECK_THAT(report.largest_gap, about(std::hypot(0.5, 0.6)));
        CHECK(judge(points, Surface{sheet.mesh()}, options).too_close == 2);
    }
    const std::vector<std::uint32_t> front{0, 1};
    const CheckReport3 bare = judge(points, two_sided, {.radius = 0.5, .faces = front});
    CHECK(bare.too_close == 2);
    CHECK(bare.largest_gap == infinity);
}

TEST_CASE("a solid agrees with brute force, with an inset and in a box") {
    const Places points = any_points(GENERATE(3, 40));
    const double inset = GENERATE(0, 0.07);
    const auto box = GENERATE(std::optional<Box3>(), Box3{{0.3, -5, 0.1}, {0.8, 0.6, 0.7}});
    const Soup soup = tetrahedron();
    Convex inside = soup.inside(inset);
    if (box) inside.within(*box);

    const CheckReport3 report = judge(points, Solid{soup.mesh(), inset, box}, {.radius = 0.15});
    check_against_points(report, points, 0.15);
    CHECK_THAT(report.largest_gap, about(inside.largest_gap(points), inset > 0 ? 1e-4 : 3e-9));
    CHECK(inside.holds(report.gap_place));
    const auto is_outside = [&](const Place& point) { return !inside.holds(point); };
    CHECK(std::cmp_equal(report.outside, std::ranges::count_if(points, is_outside)));
}

TEST_CASE("a gap deep in a solid is found, and a cavity is not one") {
    const Places lattice = stacked({{0.5, 0.5, 0.5}}, {9, 9, 9});
    const Places points = all_but(lattice, 364);
    const double inset = GENERATE(0, 0.25);
    Soup soup = Soup().add(Box3{.high = {9, 9, 9}});
    const CheckReport3 whole = judge(points, Solid{soup.mesh(), inset}, {.radius = 1});
    CHECK(whole.outside == 0);
    CHECK_THAT(whole.largest_gap, about(1));
    CHECK_THAT(whole.packing, about(pi / 6 * 728 / 729));

    soup.add(Box3{{5, 5, 5}, {4, 4, 4}});
    const CheckReport3 hollow = judge(points, Solid{soup.mesh(), inset}, {.radius = 1});
    CHECK_THAT(hollow.largest_gap, about(std::sqrt(0.75), 1e-4));
    CHECK_THAT(hollow.packing, about(pi / 6));
    CHECK(judge(lattice, Solid{soup.mesh(), inset}, {.radius = 1}).outside == 1);
}

TEST_CASE("bodies that overlap are joined, unless their faces disagree") {
    const Box3 left{.high = {3, 2, 2}};
    const Box3 right{{2, 0, 0}, {5, 2, 2}};
    Soup soup = Soup().add(left).add(right);
    const Places points = stacked({{0.5, 0.5, 0.5}}, {6, 2, 2});
    const CheckReport3 joined = judge(points, Solid{soup.mesh()}, {.radius = 1});
    CHECK(joined.outside == 4);
    CHECK_THAT(joined.largest_gap, about(std::sqrt(0.75)));
    CHECK_THAT(joined.packing, about(pi / 6, 0.01));

    std::swap(soup.triangles[0][0], soup.triangles[0][1]);
    CHECK(judge(points, Solid{soup.mesh()}, {.radius = 1}).outside == 8);
}

TEST_CASE("a plate twice as thick as the inset has no room") {
    const Soup soup = Soup().add(Box3{.high = {20, 20, 1}});
    const CheckReport3 report = judge({{3, 3, 0.4}}, Solid{soup.mesh(), 0.5}, {.radius = 1});
    CHECK(report.outside == 1);
    CHECK(report.largest_gap == 0);
}

TEST_CASE("a subset is measured against its cloud") {
    const Places cloud = any_points(400);
    Places subset(cloud.begin(), cloud.begin() + 60);
    subset.push_back(subset[7]);
    subset.push_back({0.123, 0.456, 0.789});
    const CheckReport3 report = check_subset(cloud_of(subset), cloud_of(cloud), {.radius = 0.1});
    check_against_points(report, subset, 0.1);
    CHECK(report.outside == 1);
    double largest = 0;
    for (const Place& point : cloud) largest = std::max(largest, distance(point, subset));
    CHECK_THAT(report.largest_gap, about(largest));
}

TEST_CASE("a cloud may be flat, in float32 and among other columns") {
    const std::vector<Point3<float>> rows{{0, 0, 9}, {3, 4, 8}, {1, 0, 7}};
    Cloud cloud = cloud_of(rows);
    cloud.dimension = 2;
    cloud.point_bytes = sizeof(rows[0]);
    const std::vector<Point2<double>> subset{{0, 0}};
    const CheckReport3 report = check_subset(cloud_of(subset), cloud, {.radius = 1});
    CHECK(report.outside == 0);
    CHECK(report.largest_gap == 5);
    CHECK(report.gap_place == Place{3, 4, 0});
}

TEST_CASE("fixed points fill gaps and crowd the others, but are not judged") {
    const Soup cube = Soup().add(Box3{});
    const Places fixed{{0, 0, 0}, {0, 0, 0}, {1, 1, 1}, {1, 1, 5}};
    const Places points{{0, 0, 0.25}};
    for (const Domain3& domain :
         std::array<Domain3, 3>{Box3{}, Solid{cube.mesh()}, Surface{cube.mesh()}}) {
        const CheckReport3 report = judge(points, domain, {.radius = 0.5, .fixed = fixed});
        CHECK(report.count == 1);
        CHECK(report.outside == 0);
        CHECK(report.too_close == 1);
        CHECK(report.min_distance == 0.25);
        const Places all{points[0], fixed[0], fixed[2]};
        CHECK_THAT(report.largest_gap, about(cube.largest_gap_on(all)));
        CHECK(judge({}, domain, {.radius = 0.5}).largest_gap == infinity);
    }
}

TEST_CASE("a bad request in space is refused by name") {
    const auto refuses = [](const Cloud& points, const Domain3& domain,
                            const CheckOptions3& options, const char* text) {
        CHECK_THROWS_AS(check(points, domain, options), InvalidRequest);
        CHECK_THROWS_WITH(check(points, domain, options), ContainsSubstring(text));
    };
    const Places one{{0, 0, 0}};
    const Cloud points = cloud_of(one);
    const CheckOptions3 plain{.radius = 1};
    refuses(points, Box3{}, {}, "the radius is");
    refuses(points, Box3{.high = {1, 1, 0}}, plain, "in z");
    refuses({.dimension = 2}, Box3{}, plain, "2 coordinates");
    refuses({.count = 1}, Box3{}, plain, "no data");
    refuses({.memory = Memory::device}, Box3{}, plain, "device");
    refuses(points, Box3{}, {.radius = 1, .tolerance = 1}, "only a surface");

    Soup soup = square(1, 1);
    refuses(points, Solid{soup.mesh()}, plain, "not closed");
    refuses(points, Solid{soup.mesh(), -1}, plain, "inset");
    refuses(points, Surface{soup.mesh()}, {.radius = 1, .periodic = true}, "only a box");
    refuses(points, Surface{.mesh = soup.mesh(), .is_two_sided = true}, plain, "normals");
    refuses(points, Surface{}, plain, "no area");
    soup.vertices[4][1] = std::nan("");
    refuses(points, Surface{soup.mesh()}, plain, "vertex at index 4");
    soup.triangles[0][2] = 6;
    refuses(points, Surface{soup.mesh()}, plain, "vertex 6");
}

}  // namespace
}  // namespace dartfield::test
