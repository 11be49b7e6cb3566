// Polygons, masks, fixed points and classes whose radius is uniform, which every backend takes.
#include <numbers>

#include "tests/sampler/subject.hpp"
#include "tests/sampler/truth.hpp"

namespace dartfield::test {
namespace {

template <Coordinate Real = double>
Points<Real> sample_lawfully(const Box2& box, const Options& options) {
    Points<Real> points = subject_sampler().sample<Real>(box, on_subject(options));
    require_lawful(placed(points), box, options, points.summary().radius);
    require_maximal(placed(points), box, options, allowed_gap<Real>(box, 0));
    return points;
}

template <Coordinate Real>
auto count_in(const Points<Real>& points, const Box2& box) {
    return std::ranges::count_if(points, [&](Point2<Real> point) {
        return point[0] >= box.low[0] && point[0] <= box.high[0] && point[1] >= box.low[1] &&
               point[1] <= box.high[1];
    });
}

}  // namespace

TEST_CASE("a hole is empty, in either winding") {
    const Box2 square{{0, 0}, {10, 10}};
    const Box2 hole{{3, 3}, {7, 7}};
    std::vector<Points<float>> results;
    for (const bool is_reversed : {false, true}) {
        Shape shape;
        shape.add_box(square);
        shape.add_box(is_reversed ? Box2{{7, 3}, {3, 7}} : hole, true);
        results.push_back(
            sample_lawfully<float>(square, {.radius = 0.5, .polygon = shape.rings()}));
        REQUIRE(count_in(results.back(), hole) == 0);
    }
    REQUIRE(same_bytes(results[0], results[1]));
}

TEST_CASE("islands are all sampled, however small and far apart") {
    const std::array<Box2, 4> islands{{{{0, 0}, {9, 9}},
                                       {{59, 0}, {68, 9}},
                                       {{3e8, 7e8}, {3e8 + 0.01, 7e8 + 0.01}},
                                       {{-9e8, 5}, {20 - 9e8, 8}}}};
    Shape shape;
    for (const Box2& island : islands) shape.add_box(island);
    const Box2 box = bounds(shape.rings());
    const Points<double> points = sample_lawfully(box, {.radius = 1, .polygon = shape.rings()});
    for (const Box2& island : islands) REQUIRE(count_in(points, island) > 0);
    REQUIRE(count_bound(box, {.radius = 1, .polygon = shape.rings()}) < 400);
    REQUIRE(sample_lawfully(box, {.count = 200, .polygon = shape.rings()}).size() == 200);
}

TEST_CASE("a polygon takes any radius, and a buffer of its bound in any box") {
    Shape shape;
    shape.add({{0, 0}, {20, 0}, {0, 10}});
    REQUIRE(sample_lawfully({{0, 0}, {20, 10}}, {.radius = 1e7, .polygon = shape.rings()}).size() ==
            1);
    const Box2 long_box{{0, 0}, {1e5, 10}};
    const Options options = on_subject({.radius = 1, .polygon = shape.rings()});
    std::vector<Point2<double>> buffer(count_bound(long_box, options));
    REQUIRE(subject_sampler().sample_into<double>(long_box, options, buffer).count > 60);
}

TEST_CASE("a thin road across a vast box is filled, over many batches and two stripes") {
    Shape shape;
    shape.add({{0, 0}, {0.4, 0}, {9000.4, 2000}, {9000, 2000}});
    const Box2 box = bounds(shape.rings());
    const Options options = on_subject({.radius = 1, .polygon = shape.rings()});
    const Points<double> points = subject_sampler().sample(box, options);
    REQUIRE(same_bytes(points, sample(box, on_cpu(options))));
    REQUIRE(judge(points, box, Boundary::hard).too_close == 0);
    require_maximal(placed(points), box, options, 0);
}

TEST_CASE("float32 cannot round a point off its texel or out of its polygon") {
    // Here a step of float32 is a 250th of the radius, so many points land on a border.
    const Box2 box{{4e4, 4e4}, {4e4 + 32, 4e4 + 32}};
    const Picture stripes = Picture::of(64, 64, [](int x, int y) { return (x + y) % 2; });
    Shape shape;
    shape.add({box.low, {box.high[0], box.low[1]}, box.high});
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        sample_lawfully<float>(
            box, {.radius = 1, .polygon = shape.rings(), .mask = stripes.map(), .seed = seed});
    }
}

TEST_CASE("a region that leaves out nothing changes nothing") {
    const Box2 box{{-20, 3}, {400, 90}};
    Options options =
        on_subject({.radius = 1, .boundary = GENERATE(Boundary::hard, Boundary::periodic)});
    Sampler sampler = subject_sampler();
    const Points<double> plain = sampler.sample(box, options);
    Shape shape;
    shape.add({{-1e4, -1e4}, {1e4, -1e4}, {0, 1e5}});
    const Picture white = Picture::of(7, 3, [](int, int) { return 1; });
    options.polygon = shape.rings();
    options.mask = white.map();
    REQUIRE(same_bytes(sampler.sample(box, options), plain));
}

TEST_CASE("open windows on a polygon with fixed points fit together") {
    Shape shape;
    shape.add({{-30, -25}, {41, -8}, {5, 37}});
    const std::vector<Point2<double>> fixed{{0.2, 0.1}, {-0.4, 9}, {7, -0.3}};
    const Options options = on_subject(
        {.radius = 1, .boundary = Boundary::open, .polygon = shape.rings(), .fixed = fixed});
    Sampler sampler = subject_sampler();
    std::vector<Point2<double>> joined;
    for (const Box2& window :
         {Box2{{-50, -50}, {0, 50}}, Box2{{0, -50}, {50, 0}}, Box2{{0, 0}, {50, 50}}}) {
        std::ranges::copy(sampler.sample(window, options), std::back_inserter(joined));
    }
    Points<double> whole = sampler.sample({{-50, -50}, {50, 50}}, options);
    std::ranges::sort(joined);
    std::ranges::sort(whole);
    REQUIRE(whole.size() > 1000);
    REQUIRE(same_bytes(joined, whole));
}

TEST_CASE("dirty polygons have defined results") {
    const Box2 box{{0, 0}, {20, 20}};
    Shape shape;
    const Options options{.radius = 1};
    const auto sample_shape = [&] {
        Options with_shape = options;
        with_shape.polygon = shape.rings();
        return sample_lawfully(box, with_shape);
    };
    SECTION("both lobes of a bow tie") {
        shape.add({{0, 0}, {20, 20}, {20, 0}, {0, 20}});
        const Points<double> points = sample_shape();
        REQUIRE(count_in(points, {{0, 0}, {10, 20}}) > 50);
        REQUIRE(count_in(points, {{10, 0}, {20, 20}}) > 50);
    }
    SECTION("parts that overlap, repeat or share an edge") {
        for (const Box2& part : {Box2{{0, 0}, {12, 12}}, Box2{{0, 0}, {12, 12}},
                                 Box2{{8, 8}, {20, 20}}, Box2{{12, 0}, {20, 8}}})
            shape.add_box(part);
        REQUIRE(count_in(sample_shape(), {{8, 8}, {12, 12}}) > 5);
    }
    SECTION("holes that overlap or stick out, and an island in a hole") {
        shape.add_box({{0, 0}, {16, 20}});
        for (const Box2& hole : {Box2{{2, 2}, {12, 12}}, Box2{{8, 8}, {19, 16}}})
            shape.add_box(hole, true);
        shape.add_box({{3, 3}, {6, 6}});
        const Points<double> points = sample_shape();
        REQUIRE(count_in(points, {{8, 8}, {20, 16}}) == 0);
        REQUIRE(count_in(points, {{3, 3}, {6, 6}}) > 4);
    }
    SECTION("slivers that are thinner than a site, beside one that is not") {
        for (int row = 0; row < 19; ++row) shape.add_box({{0, 1.0 * row}, {20, row + 1e-5}});
        shape.add_box({{0, 19.5}, {20, 19.5001}});
        REQUIRE(count_in(sample_shape(), {{0, 19.5}, {20, 20}}) > 12);
    }
    SECTION("a spike of no width, repeated vertices, and rings of no area") {
        shape.add({{0, 0}, {5, 0}, {5, 0}, {5, 5}, {19, 17.3}, {5, 5}, {0, 5}, {0, 0}});
        shape.add({{1, 19}, {19, 19}});
        shape.add({{9, 1}});
        shape.add({});
        const Points<double> points = sample_shape();
        REQUIRE(count_in(points, {{0, 0}, {5, 5}}) == std::ssize(points));
    }
    SECTION("one that only touches the box") {
        shape.add_box({{-20, 0}, {0, 20}});
        REQUIRE(sample_shape().empty());
    }
}

TEST_CASE("a coast of thousands of edges is filled up to its edge") {
    Random random(4);
    std::vector<Point2<double>> coast;
    for (int index = 0; index < 3000; ++index) {
        const double angle = index * 2 * std::numbers::pi / 3000;
        const double reach = 5 + std::sin(7 * angle) + random.between(0, 0.05);
        coast.push_back({500000 + reach * std::cos(angle), 4500000 + reach * std::sin(angle)});
    }
    Shape shape;
    shape.add(coast);
    REQUIRE(sample_lawfully(bounds(shape.rings()), {.radius = 1, .polygon = shape.rings()}).size() >
            50);
}

TEST_CASE("a full set of fixed points leaves no room, and half of one leaves the other half") {
    const Box2 box{{0, 0}, {30, 30}};
    const Boundary boundary = GENERATE(Boundary::hard, Boundary::periodic);
    const Points<double> full = sample(box, {.radius = 0.998, .boundary = boundary});
    REQUIRE(sample_lawfully(box, {.radius = 1, .boundary = boundary, .fixed = full}).empty());
    const auto half = std::span(full).first(full.size() / 2);
    REQUIRE(sample_lawfully(box, {.radius = 1, .boundary = boundary, .fixed = half}).size() > 250);
}

TEST_CASE("classes come in order, each as many as asked for or as fit") {
    const Box2 box{{0, 0}, {100, 100}};
    const Points<double> points =
        sample_lawfully(box, {.classes = {{20, 5}, {20, 1000}, {6, 30}, {2}}});
    REQUIRE(points.summary().radius == 2);
    REQUIRE(std::ranges::count(points.classes(), 0) == 5);
    REQUIRE(std::ranges::count(points.classes(), 1) < 20);
    REQUIRE(std::ranges::count(points.classes(), 2) == 30);
    REQUIRE(std::ranges::count(points.classes(), 3) > 300);
}

TEST_CASE("a class with a count costs no more for having room for billions") {
    REQUIRE(sample_lawfully({{0, 0}, {1e6, 1e6}}, {.classes = {{1, 300}, {0.5, 200}}}).size() ==
            500);
}

TEST_CASE("any count can be had in a region") {
    Shape shape;
    shape.add({{0, 0}, {1, 0.2}, {0.3, 1}});
    const Picture checks = Picture::of(5, 5, [](int x, int y) { return (x + y) % 2; });
    const std::vector<Point2<double>> fixed{{0.5, 0.3}};
    Sampler sampler = subject_sampler();
    for (const std::uint64_t count : {1, 2, 4000, 8192}) {
        const Points<double> points = sampler.sample(
            {},
            on_subject(
                {.count = count, .polygon = shape.rings(), .mask = checks.map(), .fixed = fixed}));
        REQUIRE(points.size() == count);
        REQUIRE(judge(points, {}, Boundary::hard).too_close == 0);
        // The radius is nearly the largest that gives so many: the region's area is about 0.22.
        if (count > 2)
            REQUIRE(points.summary().radius > std::sqrt(0.69 * 0.22 / static_cast<double>(count)));
    }
}

}  // namespace dartfield::test
