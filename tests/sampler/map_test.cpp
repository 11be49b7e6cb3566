// Maps in host memory: their layouts, and radii that vary widely.
#include "tests/sampler/subject.hpp"
#include "tests/sampler/truth.hpp"

namespace dartfield::test {

TEST_CASE("a map gives the same points in any layout") {
    constexpr int width = 5;
    constexpr int height = 3;
    // Multiples of a fifth are exact as shares of both 255 and 65535.
    const auto fifths = [](int x, int y) { return (x * x + 2 * y) % 6; };
    std::array<double, width * height> doubles{};
    std::array<double, width * height> transposed{};
    std::array<std::uint16_t, width * height> flipped{};
    std::array<std::uint8_t, 32 * height> green_of_rgb{};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            doubles[y * width + x] = transposed[x * height + y] = fifths(x, y) / 5.0;
            flipped[(height - 1 - y) * width + x] =
                static_cast<std::uint16_t>(13107 * fifths(x, y));
            green_of_rgb[32 * y + 3 * x + 1] = static_cast<std::uint8_t>(51 * fifths(x, y));
        }
    }
    const auto sample_with = [](Map map) {
        map.width = width;
        map.height = height;
        return sample({}, on_subject({.radius = 0.02, .mask = map, .density = map}));
    };
    const Points<double> expected = sample_with({.data = doubles.data(), .texel = Texel::f64});
    REQUIRE(expected.size() > 500);
    REQUIRE(same_bytes(sample_with({.data = transposed.data(),
                                    .texel = Texel::f64,
                                    .texel_bytes = 8 * height,
                                    .row_bytes = 8}),
                       expected));
    REQUIRE(
        same_bytes(sample_with({.data = flipped.data(), .texel = Texel::u16, .is_top_first = true}),
                   expected));
    REQUIRE(same_bytes(
        sample_with(
            {.data = &green_of_rgb[1], .texel = Texel::u8, .texel_bytes = 3, .row_bytes = 32}),
        expected));
}

TEST_CASE("half floats are read exactly") {
    const std::array<std::uint16_t, 4> halves{0x3c00, 0x4100, 0x7c00, 0x0001};
    const std::array<float, 4> floats{1, 2.5F, HUGE_VALF, 0x1p-24F};
    for (const int first : {0, 3}) {
        const int count = first == 0 ? 3 : 1;
        const Options options = on_subject({.radius = first == 0 ? 0.02 : 1e6});
        Options with_halves = options;
        Options with_floats = options;
        with_halves.spacing =
            Map{.data = &halves[first], .width = count, .height = 1, .texel = Texel::f16};
        with_floats.spacing = Map{.data = &floats[first], .width = count, .height = 1};
        REQUIRE(same_bytes(sample({}, with_halves), sample({}, with_floats)));
    }
}

TEST_CASE("a map of nothing gives no points") {
    const Picture zeros = Picture::of(4, 4, [](int, int) { return 0; });
    const Picture infinities = Picture::of(4, 4, [](int, int) { return HUGE_VAL; });
    REQUIRE(sample({}, on_subject({.radius = 0.01, .density = zeros.map()})).empty());
    REQUIRE(
        sample({}, on_subject({.radius = 0.01, .mask = zeros.map(), .progressive = true})).empty());
    REQUIRE(sample({}, on_subject({.spacing = infinities.map()})).empty());
    REQUIRE(
        sample({}, on_subject({.classes = {{0.1, 3}, {0.01}}, .density = zeros.map()})).empty());
}

TEST_CASE("a map that is too faint for one point seldom gives any, whatever the boundary") {
    const Picture faint = Picture::of(2, 2, [](int, int) { return 1e-9; });
    for (const Boundary boundary : {Boundary::hard, Boundary::periodic}) {
        REQUIRE(
            sample({}, on_subject({.radius = 0.01, .boundary = boundary, .density = faint.map()}))
                .empty());
    }
}

TEST_CASE("beside a cliff in a spacing map, large disks do not eat into the small ones") {
    const Picture cliff = Picture::of(40, 1, [](int x, int) { return x == 20 ? 1 : 100; });
    const Box2 box{{0, 0}, {400, 120}};
    const Options options = on_subject({.spacing = cliff.map(), .seed = GENERATE(0U, 1U)});
    const Points<double> points = sample(box, options);
    require_lawful(placed(points), box, options, 1);
    require_maximal(placed(points), box, options, 0);
    REQUIRE(std::ranges::count(points.radii(), 1.0) > 660);
}

TEST_CASE("huge radii among small ones get their turn, wherever the small ones may not go") {
    Random random(5);
    const Picture salt =
        Picture::of(30, 30, [&](int, int) { return random.below(3) == 0 ? 1e3 : 1; });
    const Picture on_salt =
        Picture::of(30, 30, [&](int x, int y) { return salt.values[30 * y + x] > 1; });
    const Box2 box{{0, 0}, {30, 30}};
    Options options = on_subject({.spacing = salt.map()});
    for (const bool is_masked : {false, true}) {
        if (is_masked) options.mask = on_salt.map();
        const Points<double> points = sample(box, options);
        require_lawful(placed(points), box, options, 1);
        require_maximal(placed(points), box, options, 0);
        REQUIRE((is_masked ? points.size() == 1 : points.size() > 400));
    }
}

TEST_CASE("a region may end just where a spacing map steps down") {
    const Picture step = Picture::of(2, 1, [](int x, int) { return x == 0 ? 1 : 10; });
    const Picture right = Picture::of(2, 1, [](int x, int) { return x; });
    const Box2 box{{0, 0}, {60, 2000}};
    Shape shape;
    shape.add_box({{30, 0}, box.high});
    for (const Options& options : {Options{.polygon = shape.rings(), .spacing = step.map()},
                                   Options{.mask = right.map(), .spacing = step.map()}}) {
        const Points<double> points = sample(box, on_subject(options));
        require_lawful(placed(points), box, options, 1);
        require_maximal(placed(points), box, options, 0);
    }
}

TEST_CASE("a speck of density in a vast box costs only its points") {
    const Picture speck =
        Picture::of(1000, 1000, [](int x, int y) { return x == 700 && y == 200 ? 1 : 1e-9; });
    const Points<double> points =
        sample({{0, 0}, {1e5, 1e5}}, on_subject({.radius = 1, .density = speck.map()}));
    REQUIRE(std::abs(static_cast<double>(points.size()) / 6972 - 1) < 0.02);
}

TEST_CASE("any count can be had under a map, at nearly the largest radius") {
    const Picture ramp = Picture::of(64, 2, [](int x, int y) { return (x + y + 1) / 65.0; });
    const bool is_density = GENERATE(false, true);
    for (const std::uint64_t count : {1, 2, 4000, 8192}) {
        CAPTURE(is_density, count);
        Options options = on_subject({.count = count, .boundary = Boundary::periodic});
        (is_density ? options.density : options.spacing) = ramp.map();
        if (!is_density && count < 4000) options.boundary = Boundary::hard;
        const Points<double> points = sample({}, options);
        REQUIRE(points.size() == count);
        REQUIRE(judge(points, {}, options.boundary).too_close == 0);
        if (count < 4000) continue;
        options.count.reset();
        options.radius = points.summary().radius * (is_density ? 1 : 65);
        REQUIRE(static_cast<double>(sample({}, options).size()) <
                1.08 * static_cast<double>(count));
    }
}

TEST_CASE("a call into the caller's memory fills the columns that it is given") {
    const Picture layers{2, 1, {1, 0, 0.25, 1}};
    const Options options = on_subject({.classes = {{0.1}, {0.02}}, .density = layers.map()});
    const Points<float> expected = sample<float>({}, options);
    std::vector<Point2<float>> points(expected.size());
    std::vector<float> radii(points.size());
    std::vector<std::uint8_t> classes(points.size());
    Sampler sampler;
    REQUIRE(sampler.sample_into<float>({}, options, points, {radii.data(), classes.data()}).count ==
            points.size());
    REQUIRE(same_bytes(points, expected));
    REQUIRE(same_bytes(radii, expected.radii()));
    REQUIRE(same_bytes(classes, expected.classes()));
    REQUIRE_THROWS_WITH(sampler.sample_into<float>({}, options, std::span(points).subspan(1),
                                                   {radii.data() + 1, nullptr}),
                        ContainsSubstring("do not fit"));

    const Options plain = on_subject({.count = points.size()});
    sampler.sample_into<float>({}, plain, points, {radii.data(), classes.data()});
    REQUIRE(same_bytes(points, sample<float>({}, plain)));
    REQUIRE(
        std::ranges::count(radii, static_cast<float>(sample<float>({}, plain).summary().radius)) ==
        std::ssize(points));
    REQUIRE(std::ranges::count(classes, 0) == std::ssize(points));
}

}  // namespace dartfield::test
