// Seeded random requests, judged by the independent checker.
#include <limits>

#include "tests/sampler/subject.hpp"

namespace dartfield::test {
namespace {

struct Request {
    Box2 box;
    Options options;
};

/// Boxes of any scale, from a sliver to 60 radii a side, out to where `Real` is nearly refused.
template <Coordinate Real>
Request random_request(Random& random) {
    const double radius = random.scale_between(1e-12, 1e12);
    const Boundary boundary = all_boundaries[random.below(3)];
    const bool is_float = std::same_as<Real, float>;
    const double furthest_float = boundary == Boundary::open ? 1900 : 5e4;
    const double furthest = is_float ? furthest_float : 1e9;
    // An open window needs an inside to be judged by, and float32 a few steps across.
    double min_side = is_float ? 0.03 : 1e-3;
    if (boundary != Boundary::hard) min_side = boundary == Boundary::periodic ? 1.0001 : 2.1;

    Request request{.box = {},
                    .options = {.radius = radius, .boundary = boundary, .seed = random.bits()}};
    for (int axis = 0; axis < 2; ++axis) {
        const double distance = random.below(4) == 0 ? 0 : random.scale_between(1, furthest);
        request.box.low[axis] = radius * distance * (random.below(2) == 0 ? 1 : -1);
        const double side = random.below(2) == 0 ? random.scale_between(min_side, 60)
                                                 : random.between(min_side, 60);
        request.box.high[axis] = request.box.low[axis] + radius * side;
    }
    return request;
}

}  // namespace

TEMPLATE_TEST_CASE("random requests are spaced and maximal, and within the bound", "", double,
                   float) {
    Sampler sampler;
    Random random(sizeof(TestType));
    for (int trial = 0; trial < 1500; ++trial) {
        const auto [box, options] = random_request<TestType>(random);
        CAPTURE(trial, name(options.boundary), *options.radius, box.low, box.high);
        const auto points = sample_and_judge<TestType>(sampler, box, options);
        REQUIRE(points.size() <= count_bound(box, options));
    }
}

TEST_CASE("random counts are met exactly, and spaced at the radius that is reported") {
    Sampler sampler;
    Random random(3);
    for (int trial = 0; trial < 600; ++trial) {
        const Box2 box{.low = {-1, 5}, .high = {random.scale_between(1e-3, 1e3) - 1, 6}};
        const Options options{
            .count = static_cast<std::uint64_t>(random.scale_between(1, 5000)),
            .boundary = random.below(2) == 0 ? Boundary::hard : Boundary::periodic,
            .seed = random.bits()};
        CAPTURE(trial, name(options.boundary), *options.count, box.high);
        REQUIRE(sample_and_judge(sampler, box, options).size() == options.count);
    }
}

TEMPLATE_TEST_CASE("a million points are spaced in the numbers as delivered", "", double, float) {
    Sampler sampler;
    const Boundary boundary = GENERATE(Boundary::hard, Boundary::periodic);
    // Here a step of float32 is 0.4% of the radius, and neither wall is a float32.
    const Box2 box{.low = {30.0001, -0.7}, .high = {31.2001, 0.5}};
    const auto points =
        sample_and_judge<TestType>(sampler, box, {.radius = 0.001, .boundary = boundary});
    CHECK(points.size() > 980'000);
}

TEMPLATE_TEST_CASE("a period of just the radius holds it", "", double, float) {
    Sampler sampler;
    const Box2 box =
        GENERATE(Box2{{0, 0}, {1, 1}}, Box2{{9000, 0}, {9001, 300}}, Box2{{0, 9000}, {300, 9001}});
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const Options options{.radius = 1, .boundary = Boundary::periodic, .seed = seed};
        REQUIRE(!sample_and_judge<TestType>(sampler, box, options).empty());
    }
}

}  // namespace dartfield::test
