// A bad request gets one line that names what is wrong.
#include <string>

#include "tests/sampler/subject.hpp"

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
