// Every prefix of a progressive set is well spread.
#include "tests/sampler/subject.hpp"
#include "tests/sampler/truth.hpp"

namespace dartfield::test {

TEST_CASE(
    "a progressive set is the same set, and each prefix has 0.68 of a maximal set's spacing") {
    const Box2 box{{-1, 2}, {2, 4}};
    Options options =
        on_subject({.radius = 0.02, .boundary = GENERATE(Boundary::hard, Boundary::periodic)});
    Points<double> plain = sample(box, options);
    options.progressive = true;
    Points<double> ordered = sample(box, options);

    for (std::size_t count = 10; count < ordered.size(); count += 1 + count / 20) {
        CAPTURE(count);
        const double spacing = std::sqrt(0.69656 * 6 / static_cast<double>(count));
        const CheckReport report = check(
            std::span(ordered).first(count),
            {.radius = spacing, .box = box, .periodic = options.boundary == Boundary::periodic});
        REQUIRE(report.min_distance >= 0.68 * spacing);
        REQUIRE(report.largest_gap <= 1.9 * spacing);
    }
    std::ranges::sort(plain);
    std::ranges::sort(ordered);
    REQUIRE(same_bytes(ordered, plain));
}

TEST_CASE("each prefix under a density map has the map's tone") {
    const Picture step = Picture::of(2, 1, [](int x, int) { return x == 0 ? 0.8 : 0.2; });
    const Points<double> points =
        sample({}, on_subject({.count = 20'000, .density = step.map(), .progressive = true}));
    for (const std::size_t count : {500, 2000, 8000}) {
        const auto dense = std::ranges::count_if(std::span(points).first(count),
                                                 [](auto point) { return point[0] < 0.5; });
        CAPTURE(count, dense);
        REQUIRE(std::abs(static_cast<double>(dense) / static_cast<double>(count) - 0.8) < 0.04);
    }
}

}  // namespace dartfield::test
