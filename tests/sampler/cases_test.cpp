// Inputs that have broken other samplers.
#include <future>

#include "tests/sampler/subject.hpp"

namespace dartfield::test {

TEST_CASE("a box around the origin") {
    Sampler sampler;
    CHECK(sample_and_judge(sampler, {{-5, -5}, {5, 5}}, {.radius = 2}).size() > 15);
}

TEST_CASE("disks stay round in a box that is not square") {
    Sampler sampler;
    const Boundary boundary = GENERATE(from_range(all_boundaries));
    const auto points =
        sample_and_judge(sampler, {.high = {1920, 1080}}, {.radius = 10, .boundary = boundary});
    // Squashed disks would let pairs come close along one axis only.
    std::array<double, 2> nearest{INFINITY, INFINITY};
    for (std::size_t first = 0; first < points.size(); ++first) {
        for (std::size_t second = first + 1; second < std::min(first + 400, points.size());
             ++second) {
            const std::array apart{std::abs(points[first][0] - points[second][0]),
                                   std::abs(points[first][1] - points[second][1])};
            for (int axis = 0; axis < 2; ++axis) {
                if (apart[1 - axis] < 1) nearest[axis] = std::min(nearest[axis], apart[axis]);
            }
        }
    }
    for (const double distance : nearest) CHECK(std::abs(distance - 10) < 0.1);
}

TEST_CASE("a small box is spaced and never empty for 100,000 seeds") {
    Sampler sampler;
    const Box2 box{.high = {30, 20}};
    Options options = on_subject({.radius = 5});
    double least_squared = INFINITY;
    std::size_t fewest = 1000;
    for (options.seed = 0; options.seed < 100'000; ++options.seed) {
        const auto points = sampler.sample(box, options);
        fewest = std::min(fewest, points.size());
        for (const auto* first = points.begin(); first != points.end(); ++first) {
            for (const auto* second = points.begin(); second != first; ++second) {
                const double dx = (*first)[0] - (*second)[0];
                const double dy = (*first)[1] - (*second)[1];
                least_squared = std::min(least_squared, dx * dx + dy * dy);
            }
        }
    }
    CHECK(least_squared >= 25);
    CHECK(fewest >= 12);
}

TEST_CASE("a radius that spans the box gives one point, anywhere in it") {
    Sampler sampler;
    const double radius = GENERATE(100.0, 1e30);
    double mean_x = 0;
    constexpr int seeds = 400;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        const auto points =
            sample_and_judge(sampler, {.high = {30, 20}}, {.radius = radius, .seed = seed});
        REQUIRE(points.size() == 1);
        mean_x += points[0][0] / seeds;
    }
    CHECK(std::abs(mean_x - 15) < 2);
}

TEST_CASE("the scale of a request does not matter") {
    Sampler sampler;
    const std::size_t count = sample_and_judge(sampler, {}, {.radius = 0.05}).size();
    for (const double scale : {1e-100, 1e-6, 1e6, 1e100}) {
        CHECK(
            sample_and_judge(sampler, {.high = {scale, scale}}, {.radius = 0.05 * scale}).size() ==
            count);
    }
}

TEST_CASE("a plot at map coordinates") {
    Sampler sampler;
    const Box2 plot{{500'000, 4'500'000}, {500'010, 4'500'010}};
    const Options options{.radius = 0.05, .boundary = GENERATE(from_range(all_boundaries))};
    CHECK(sample_and_judge(sampler, plot, options).size() > 27'000);
}

TEST_CASE("a small periodic box is spaced across its seam") {
    Sampler sampler;
    const double side = GENERATE(20.0, 11.0, 7.1);
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        const Options options{.radius = 5, .boundary = Boundary::periodic, .seed = seed};
        REQUIRE(!sample_and_judge(sampler, {.high = {side, side}}, options).empty());
    }
}

TEMPLATE_TEST_CASE("exact counts, at nearly the largest radius", "", double, float) {
    Sampler sampler;
    const Boundary boundary = GENERATE(from_range(all_boundaries));
    const std::uint64_t count = GENERATE(1, 2, 4000, 8192);
    const auto points =
        sampler.sample<TestType>({}, on_subject({.count = count, .boundary = boundary}));
    CAPTURE(name(boundary), count);
    REQUIRE(points.size() == count);
    if (count < 4000 && boundary == Boundary::open) return;  // The window is all rim.
    const CheckReport report = judge(points, {}, boundary);
    CHECK(report.too_close == 0);
    CHECK(report.outside == 0);
    if (count >= 4000) {
        CHECK(report.packing > 0.535);
        CHECK(report.largest_gap < 1.1 * points.summary().radius);
    }
}

TEST_CASE("a seed gives the same bytes twice, on any threads, and from two calls at once") {
    const auto sample_on = [](int threads, std::uint64_t seed) {
        return sample({}, on_subject({.radius = 0.002, .seed = seed, .threads = threads}));
    };
    const auto first = sample_on(1, 0);
    CHECK(same_bytes(sample_on(1, 0), first));
    CHECK(same_bytes(sample_on(16, 0), first));
    auto left = std::async(std::launch::async, sample_on, 2, 0);
    auto right = std::async(std::launch::async, sample_on, 2, 0);
    CHECK(same_bytes(left.get(), first));
    CHECK(same_bytes(right.get(), first));
    for (const int bit : {0, 31, 32, 63}) CHECK(!same_bytes(sample_on(0, 1ULL << bit), first));
}

TEMPLATE_TEST_CASE("open windows are parts of one pattern", "", double, float) {
    Sampler sampler;
    const Options options = on_subject({.radius = 0.03, .boundary = Boundary::open, .seed = 9});
    const double centre = GENERATE(0.0, std::same_as<TestType, float> ? 55.0 : 3e7);
    const auto edge = [&](int index) { return centre + (index - 1.5) * 0.7; };

    std::vector<Point2<TestType>> pieces;
    for (const int window : {4, 8, 0, 3, 7, 1, 6, 2, 5}) {
        const int x = window % 3;
        const int y = window / 3;
        const auto piece =
            sampler.sample<TestType>({{edge(x), edge(y)}, {edge(x + 1), edge(y + 1)}}, options);
        pieces.insert(pieces.end(), piece.begin(), piece.end());
    }
    auto whole =
        sample_and_judge<TestType>(sampler, {{edge(0), edge(0)}, {edge(3), edge(3)}}, options);
    std::ranges::sort(pieces);
    std::ranges::sort(whole);
    CHECK(same_bytes(pieces, whole));
}

TEST_CASE("a strip thinner than a site, whose wall is no float32") {
    Sampler sampler;
    CHECK(sample_and_judge<float>(sampler, {{0, 0.7}, {100, 0.70001}}, {.radius = 1}).size() > 60);
}

TEST_CASE("a count that a thin periodic box can only just give") {
    Sampler sampler;
    const std::uint64_t count = GENERATE(6000, 7500, 8100, 9000);
    const Options options{.count = count, .boundary = Boundary::periodic};
    CHECK(sample_and_judge(sampler, {.high = {10'000, 1}}, options).size() == count);
}

TEST_CASE("a count just over what the largest radius of a periodic box gives, in float32") {
    Sampler sampler;
    const Box2 ring{.high = {40'000, 1}};
    Options options = on_subject({.radius = 1, .boundary = Boundary::periodic});
    options.count = sampler.sample<float>(ring, options).size() + 1;
    options.radius.reset();
    CHECK(sampler.sample<float>(ring, options).size() == options.count);
}

TEST_CASE("an open window too small for a site is empty") {
    const Options options = on_subject({.radius = 1, .boundary = Boundary::open});
    CHECK(sample({{0.3, 0.3}, {0.3 + 1e-12, 0.3 + 1e-12}}, options).empty());
}

}  // namespace dartfield::test
