// A call that fails leaves the sampler as good as new.
#include <stdexcept>

#include "tests/sampler/subject.hpp"
#include "tests/sampler/truth.hpp"

namespace dartfield::test {
namespace {

void require_undamaged(Sampler& sampler) {
    const Options options = on_subject({.radius = 0.01, .seed = 4});
    REQUIRE(same_bytes(sampler.sample({}, options), sample({}, options)));
}

/// Cheap, but tall enough to take several batches on any backend.
constexpr Box2 tall_box{.high = {1, 1e6}};

}  // namespace

TEST_CASE("a buffer that is too small is reported and not overrun") {
    Sampler sampler;
    const Options options = on_subject({.radius = 0.01});
    const auto whole = sampler.sample({}, options);
    constexpr Point2<double> guard{-1, -1};
    std::vector<Point2<double>> buffer(whole.size(), guard);

    const std::size_t room = std::min<std::size_t>(GENERATE(0, 5000, 9999), whole.size() - 1);
    CHECK_THROWS_WITH(sampler.sample_into({}, options, std::span(buffer).first(room)),
                      ContainsSubstring("do not fit") && ContainsSubstring("count_bound"));
    CHECK(std::ranges::count(std::span(buffer).subspan(room), guard) ==
          std::ssize(buffer) - static_cast<std::ptrdiff_t>(room));

    CHECK(sampler.sample_into({}, options, std::span(buffer)).count == whole.size());
    CHECK(same_bytes(buffer, whole));
}

TEST_CASE("an exact count writes nothing past its points") {
    constexpr Point2<double> guard{-1, -1};
    // The estimate fits this strip badly, so the first radius gives too many points.
    const Box2 strip{.high = {3000, 0.5}};
    std::vector<Point2<double>> buffer(6000, guard);
    CHECK(Sampler().sample_into(strip, on_subject({.count = 3000}), std::span(buffer)).count ==
          3000);
    CHECK(std::ranges::count(buffer, guard) == 3000);
}

TEST_CASE("progress rises to 1") {
    std::vector<double> shares;
    const auto note = [&](double share) { shares.push_back(share); };
    CHECK(!sample(tall_box, on_subject({.radius = 1, .progress = note})).empty());
    CHECK(shares.size() > 3);
    CHECK(std::ranges::is_sorted(shares));
    CHECK(std::abs(shares.back() - 1) < 1e-9);
}

TEST_CASE("a stop request ends a call part of the way through") {
    Sampler sampler;
    const std::stop_source source;
    double last_share = 0;
    const auto stop_early = [&](double share) {
        last_share = share;
        if (share > 0) source.request_stop();
    };
    const Options options{.radius = 1, .progress = stop_early, .stop = source.get_token()};
    CHECK_THROWS_AS(sampler.sample(tall_box, on_subject(options)), Cancelled);
    CHECK(last_share < 0.5);
    require_undamaged(sampler);
}

TEST_CASE("progress rises to 1 through maps, classes and counts, and a stop ends them anywhere") {
    const Picture ramp = Picture::of(8, 1, [](int x, int) { return x / 7.0; });
    Options options =
        on_subject({.classes = {{0.02, 100}, {0.01}}, .density = ramp.map(), .progressive = true});
    Sampler sampler;
    std::vector<double> shares;
    options.progress = [&](double share) { shares.push_back(share); };
    const Points<double> expected = sampler.sample({}, options);
    CHECK(std::ranges::is_sorted(shares));
    CHECK(shares.back() == 1);

    for (std::size_t last_call = 0; last_call + 1 < shares.size(); last_call += 7) {
        const std::stop_source source;
        std::size_t calls = 0;
        Options stopped = options;
        stopped.stop = source.get_token();
        stopped.progress = [&](double /*share*/) {
            if (calls++ == last_call) source.request_stop();
        };
        CHECK_THROWS_AS(sampler.sample({}, stopped), Cancelled);
    }
    CHECK(same_bytes(sampler.sample({}, options), expected));
}

TEST_CASE("an exception from the progress callback reaches the caller") {
    Sampler sampler;
    const auto interrupt = [](double share) {
        if (share > 0) throw std::range_error("interrupted");
    };
    CHECK_THROWS_AS(sampler.sample(tall_box, on_subject({.radius = 1, .progress = interrupt})),
                    std::range_error);
    require_undamaged(sampler);
}

}  // namespace dartfield::test
