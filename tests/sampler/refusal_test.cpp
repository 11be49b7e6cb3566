// A bad request gets one line that names what is wrong.
#include <string>

#include "tests/sampler/subject.hpp"
#include "tests/sampler/truth.hpp"

namespace dartfield::test {
namespace {

template <Coordinate Real = double>
std::string refusal_of(const Box2& box, const Options& options) {
    try {
        static_cast<void>(sample<Real>(box, options));
    } catch (const InvalidRequest& error) {
        std::string message = error.what();
        CHECK(message.find('\n') == std::string::npos);
        return message;
    }
    return "accepted";
}

}  // namespace

TEST_CASE("a radius must be finite and positive") {
    CHECK_THAT(refusal_of({}, {.radius = 0}), ContainsSubstring("the radius is 0"));
    CHECK_THAT(refusal_of({}, {.radius = -2.5}), ContainsSubstring("the radius is -2.5"));
    CHECK_THAT(refusal_of({}, {.radius = NAN}), ContainsSubstring("the radius is nan"));
    CHECK_THAT(refusal_of({}, {.radius = INFINITY}), ContainsSubstring("the radius is inf"));
}

TEST_CASE("exactly one thing sets the spacing") {
    CHECK_THAT(refusal_of({}, {}), ContainsSubstring("nothing sets the spacing"));
    CHECK_THAT(refusal_of({}, {.radius = 0.1, .count = 5}), ContainsSubstring("both"));
    CHECK_THAT(refusal_of({}, {.count = 0}), ContainsSubstring("the count is 0"));
}

TEST_CASE("a box in the plane takes no fixed points in space") {
    const std::vector<Point3<double>> fixed{{0.5, 0.5, 0.5}};
    CHECK_THAT(refusal_of({}, {.radius = 0.1, .fixed_3d = fixed}),
               ContainsSubstring("takes no fixed points in 3D"));
}

TEST_CASE("a box must be finite and have an area") {
    const Options options{.radius = 0.1};
    CHECK_THAT(refusal_of({{0, 0}, {0, 1}}, options), ContainsSubstring("from 0 to 0 in x"));
    CHECK_THAT(refusal_of({{0, 3}, {1, 2}}, options), ContainsSubstring("from 3 to 2 in y"));
    CHECK_THAT(refusal_of({{0, 0}, {NAN, 1}}, options), ContainsSubstring("nan"));
    CHECK_THAT(refusal_of({{-1e308, 0}, {1e308, 1}}, options), ContainsSubstring("1e+308"));
}

TEST_CASE("an impossible size is refused with its count and its bytes") {
    CHECK_THAT(refusal_of({}, {.radius = 1e-9}),
               ContainsSubstring("6.97e+17 points") && ContainsSubstring("1.11e+10 GB"));
    CHECK_THAT(refusal_of({}, {.radius = 1e-300}), ContainsSubstring("ask for fewer"));
    CHECK_THAT(refusal_of({}, {.count = UINT64_MAX}), ContainsSubstring("1.84e+19 points"));
    CHECK_THROWS_AS(count_bound({}, {.radius = 1e-12}), InvalidRequest);
}

TEST_CASE("a type too coarse for the radius is refused, with the remedy") {
    const Box2 plot{{500'000, 4'500'000}, {500'010, 4'500'010}};
    CHECK_THAT(refusal_of<float>(plot, {.radius = 0.05}),
               ContainsSubstring("float32 is too coarse") && ContainsSubstring("use float64"));
    CHECK_THAT(refusal_of<float>({.high = {1e39, 1e39}}, {.count = 9}),
               ContainsSubstring("float32"));
    CHECK_THAT(refusal_of<float>({{0.1, 0}, {0.1 + 1e-10, 1}}, {.radius = 0.1}),
               ContainsSubstring("float32 is too coarse for a box"));
    CHECK_THAT(refusal_of({{1e15, 0}, {1e15 + 8, 1}}, {.radius = 0.5}),
               ContainsSubstring("float64 is too coarse"));

    const Options open{.radius = 1, .boundary = Boundary::open};
    CHECK(refusal_of<float>({{2000, 0}, {2010, 10}}, open) == "accepted");
    CHECK_THAT(refusal_of<float>({{5000, 0}, {5010, 10}}, open), ContainsSubstring("use float64"));
    CHECK(refusal_of({{4e9, 0}, {4e9 + 10, 10}}, open) == "accepted");
    CHECK_THAT(refusal_of({{4e10, 0}, {4e10 + 10, 10}}, open), ContainsSubstring("float64"));
}

TEST_CASE("the radius that a refusal suggests is accepted") {
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        const double low = random.scale_between(1, 1e9);
        const Box2 box{{low, low}, {low * 1.00002, low * 1.00002}};
        const std::string refusal = refusal_of<float>(box, {.radius = low * 1e-6});
        const std::string lead = "it needs ";
        REQUIRE_THAT(refusal, ContainsSubstring(lead));
        const double suggested = std::stod(refusal.substr(refusal.find(lead) + lead.size()));
        REQUIRE(refusal_of<float>(box, {.radius = suggested}) == "accepted");
    }
}

TEST_CASE("a period must hold the radius") {
    CHECK_THAT(refusal_of({.high = {9, 0.5}}, {.radius = 0.6, .boundary = Boundary::periodic}),
               ContainsSubstring("side 0.5") && ContainsSubstring("radius of 0.6"));
}

TEST_CASE("a box so thin that the work would dwarf the result is refused") {
    const Box2 sliver{.high = {1, 1e-12}};
    CHECK_THAT(refusal_of({.high = {1, 1e-8}}, {.count = 10, .boundary = Boundary::periodic}),
               ContainsSubstring("8.15e+07 points"));
    CHECK_THAT(refusal_of(sliver, {.radius = 1e-9, .boundary = Boundary::open}),
               ContainsSubstring("1e-12 across"));
    CHECK(refusal_of(sliver, {.count = 10}) == "accepted");
}

TEST_CASE("options that cannot be honoured are refused") {
    CHECK_THAT(refusal_of({}, {.radius = 0.1, .threads = -1}), ContainsSubstring("threads is -1"));
    CHECK_THAT(refusal_of({}, {.radius = 0.1, .device = -1}), ContainsSubstring("device is -1"));
    CHECK_THAT(refusal_of({}, {.radius = 0.1, .backend = Backend::cpu, .device = 0}),
               ContainsSubstring("no CUDA device"));
    CHECK_THROWS_AS(sample({}, {.radius = 0.1, .device = 999}), BackendUnavailable);
    CHECK_THROWS_WITH(sample({}, {.radius = 0.1, .backend = Backend::raster}),
                      ContainsSubstring("gl::make_sampler"));
    CHECK_THROWS_AS(
        Sampler().sample_into({}, {.radius = 0.1, .backend = Backend::cpu}, DeviceSpan<float>{}),
        InvalidRequest);
}

TEST_CASE("a bad texel is named") {
    const auto with = [](float value) {
        return Picture::of(3, 2, [=](int x, int y) { return x == 2 && y == 1 ? value : 0.5F; });
    };
    for (const float value : {NAN, -0.25F, 1.5F, HUGE_VALF}) {
        CHECK_THAT(refusal_of({}, {.radius = 0.1, .density = with(value).map()}),
                   ContainsSubstring("in column 2 of row 1: give values from 0 to 1"));
    }
    for (const float value : {NAN, -0.25F, 0.0F}) {
        CHECK_THAT(refusal_of({}, {.spacing = with(value).map()}),
                   ContainsSubstring("in column 2 of row 1: give radii above 0"));
    }
    CHECK_THAT(refusal_of({}, {.radius = 0.1, .mask = with(NAN).map()}),
               ContainsSubstring("the mask is nan"));
}

TEST_CASE("a map must be readable") {
    const std::array<float, 8> values{};
    const auto refusal_for = [](const Map& map) {
        return refusal_of({}, {.radius = 0.1, .density = map});
    };
    CHECK_THAT(refusal_for({.width = 2, .height = 2}), ContainsSubstring("no texels"));
    CHECK_THAT(refusal_for({.data = values.data(), .width = 0, .height = 2}),
               ContainsSubstring("0 x 2 texels"));
    CHECK_THAT(refusal_for({.data = values.data(), .width = 1 << 20, .height = 1 << 20}),
               ContainsSubstring("at most"));
    CHECK_THAT(refusal_for({.data = values.data(), .width = 2, .height = 2, .layers = 2}),
               ContainsSubstring("2 layers"));
    CHECK_THAT(refusal_for({.data = values.data(), .width = 2, .height = 2, .row_bytes = 9}),
               ContainsSubstring("not aligned"));
    CHECK_THAT(refusal_for({.data = values.data(), .width = 4, .height = 2, .row_bytes = 4}),
               ContainsSubstring("row_bytes in bytes"));
    CHECK_THAT(refusal_of({}, {.radius = 0.1, .mask = Map{.texture = 1}, .backend = Backend::cpu}),
               ContainsSubstring("on the device"));
}

TEST_CASE("options that do not go together are named") {
    const Picture grey = Picture::of(1, 1, [](int, int) { return 0.5; });
    const Map map = grey.map();
    CHECK_THAT(refusal_of({}, {.radius = 0.1, .density = map, .spacing = map}),
               ContainsSubstring("both"));
    CHECK_THAT(refusal_of({}, {.radius = 0.1, .classes = {{0.1}}}),
               ContainsSubstring("their own radii"));
    CHECK_THAT(refusal_of({}, {.density = map}), ContainsSubstring("nothing sets the spacing"));
    CHECK_THAT(refusal_of({}, {.radius = 0.1, .boundary = Boundary::open, .mask = map}),
               ContainsSubstring("an open box"));
    CHECK_THAT(refusal_of({}, {.radius = 0.1, .density = map, .backend = Backend::raster}),
               ContainsSubstring("one radius"));
    CHECK_THAT(refusal_of({}, {.radius = 3, .boundary = Boundary::periodic, .spacing = map}),
               ContainsSubstring("a radius of 1.5"));
}

TEST_CASE("classes, fixed points and polygons are checked") {
    CHECK_THAT(refusal_of({}, {.classes = {{0.1}, {-1}}}),
               ContainsSubstring("the radius of class 1 is -1"));
    CHECK_THAT(refusal_of({}, {.classes = {{0.1, 0}}}),
               ContainsSubstring("the count of class 0 is 0"));
    CHECK_THAT(refusal_of({}, {.classes = std::vector<Class>(257, {1})}),
               ContainsSubstring("at most 256"));
    const auto with_table = [](const std::vector<double>& table) {
        return refusal_of({}, {.classes = {{1}, {2}}, .class_distances = table});
    };
    CHECK_THAT(with_table({1, 2, 3}), ContainsSubstring("3 entries"));
    CHECK_THAT(with_table({1, 3, 4, 2}), ContainsSubstring("the other way it is 3"));
    CHECK_THAT(with_table({1, 3, 3, 5}), ContainsSubstring("its radius is 2"));
    CHECK_THAT(with_table({1, NAN, NAN, 2}), ContainsSubstring("nan"));

    const std::vector<Point2<double>> points{{0, 0}, {1, 0}, {NAN, 1}};
    const std::array rings{Ring{points}};
    CHECK_THAT(refusal_of({}, {.radius = 0.1, .fixed = points}),
               ContainsSubstring("fixed point 2"));
    CHECK_THAT(refusal_of({}, {.radius = 0.1, .polygon = rings}), ContainsSubstring("a vertex"));
}

TEST_CASE("a count needs room, and a region or a map is no excuse for too many points") {
    const Picture left = Picture::of(2, 1, [](int x, int) { return 1 - x; });
    const Picture right = Picture::of(2, 1, [](int x, int) { return x; });
    const Picture black = Picture::of(2, 1, [](int, int) { return 0; });
    Shape shape;
    shape.add({{0, 0}, {1, 0}, {0, 1}});
    Shape vast;
    vast.add({{-1e15, -1e15}, {1e15, 1e15}, {-1e15, 1e15}});
    CHECK_THAT(refusal_of({}, {.radius = 0.01, .polygon = vast.rings()}),
               ContainsSubstring("clip the polygon"));
    CHECK_THAT(refusal_of({.high = {1e7, 1}},
                          {.count = 10, .boundary = Boundary::periodic, .mask = left.map()}),
               ContainsSubstring("this thin"));
    Shape line;
    line.add({{0, 0}, {0.5, 0.5}, {1, 1}});
    CHECK_THAT(refusal_of({}, {.count = 5, .polygon = line.rings()}), ContainsSubstring("no room"));
    CHECK_THAT(refusal_of({}, {.count = 5, .density = black.map()}), ContainsSubstring("no room"));
    CHECK_THAT(refusal_of({}, {.count = 500, .mask = left.map(), .density = right.map()}),
               ContainsSubstring("no room"));
    CHECK_THAT(refusal_of({{2, 2}, {3, 3}}, {.count = 5, .polygon = shape.rings()}),
               ContainsSubstring("no room"));
    CHECK_THAT(refusal_of({}, {.radius = 1e-9, .polygon = shape.rings()}),
               ContainsSubstring("ask for fewer"));
    CHECK_THAT(refusal_of({}, {.radius = 1e-9, .density = left.map()}),
               ContainsSubstring("ask for fewer"));
    CHECK_THAT(refusal_of({}, {.radius = 1e-200, .polygon = shape.rings(), .mask = left.map()}),
               ContainsSubstring("other units"));
    CHECK_THAT(refusal_of({}, {.classes = {{0.1}, {1e-9}}}), ContainsSubstring("ask for fewer"));
    CHECK_THAT(refusal_of({}, {.count = 1'000'000'000'000, .progressive = true}),
               ContainsSubstring("ask for fewer"));
}

TEST_CASE("a call that does not wait refuses what would need the host") {
    DeviceSummary summary{};
    const auto queue = [](const Options& options, DeviceSummary* where) {
        Sampler().sample_async<float>({}, options, {}, {.summary = where});
    };
    CHECK_THROWS_WITH(queue({.count = 5}, &summary), ContainsSubstring("use sample_into"));
    CHECK_THROWS_WITH(queue({.radius = 0.1, .progress = [](double) {}}, &summary),
                      ContainsSubstring("progress"));
    CHECK_THROWS_WITH(queue({.radius = 0.1, .backend = Backend::cpu}, &summary),
                      ContainsSubstring("the cpu backend"));
    CHECK_THROWS_WITH(queue({.radius = 0.1, .progressive = true}, &summary),
                      ContainsSubstring("use sample_into"));
    CHECK_THROWS_WITH(queue({.radius = 0.1}, nullptr), ContainsSubstring("no summary"));
    CHECK_THROWS_WITH(queue({.radius = 1e-7}, &summary), ContainsSubstring("ask for fewer"));
}

TEST_CASE("a named backend runs or says why not, and auto always runs") {
    for (const BackendStatus& status : backends()) {
        const Options options{.radius = 0.1, .backend = status.backend};
        CHECK(!status.detail.empty());
        if (status.available) {
            CHECK(sample({}, options).summary().backend == status.backend);
        } else {
            CHECK_THROWS_AS(sample({}, options), BackendUnavailable);
        }
    }
    CHECK(sample({}, {.radius = 0.1}).summary().backend == Backend::cpu);
}

}  // namespace dartfield::test
