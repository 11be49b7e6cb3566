// A recording shows the rounds that gave a sample's points, and nothing else.
#include "dartfield/gl.hpp"
#include "tests/sampler/subject.hpp"

namespace dartfield::test {
namespace {

using Places = std::vector<Point2<double>>;

Places sorted(Places places) {
    std::ranges::sort(places);
    return places;
}

}  // namespace

TEST_CASE("the darts that a recording keeps are the sample's points") {
    subject_backend();
    const Box2 box{{-3, 2}, {4, 7}};
    const Places triangle{{-3, 2}, {4, 3}, {0, 7}};
    const std::array polygon{Ring{triangle}};
    // The last takes several tiles.
    for (const Options& options : {Options{.radius = 0.1, .boundary = Boundary::periodic},
                                   Options{.radius = 0.1, .boundary = Boundary::open, .seed = 1},
                                   Options{.radius = 0.2, .polygon = polygon, .fixed = triangle},
                                   Options{.radius = 0.015}}) {
        CAPTURE(options.radius, options.boundary);
        const gl::Recording recording = gl::record_rounds(box, options);
        Places kept;
        for (const gl::RecordedRound& round : recording.rounds) {
            REQUIRE(std::ranges::includes(sorted(round.darts), sorted(round.kept)));
            kept.insert(kept.end(), round.kept.begin(), round.kept.end());
        }
        const Points<double> points = sample(box, on_cpu(options));
        CHECK(same_bytes(sorted(kept), sorted({points.begin(), points.end()})));
    }
}

TEST_CASE("a recording's later points lie in its empty pixels, and off its coverage") {
    subject_backend();
    const gl::Recording recording = gl::record_rounds({}, {.count = 300});
    REQUIRE(recording.rounds.size() > 4);
    CHECK(std::ranges::count(recording.coverage, 0) > std::ssize(recording.coverage) / 2);
    const auto texel = [&](const Point2<double>& point, int axis, int texels) {
        const Box2& area = recording.area;
        return static_cast<int>((point[axis] - area.low[axis]) /
                                (area.high[axis] - area.low[axis]) * texels);
    };
    for (int index = 0; index < std::ssize(recording.rounds); ++index) {
        const gl::RecordedRound& round = recording.rounds[index];
        for (const Point2<double>& point : round.kept) {
            CHECK(std::ranges::any_of(round.pixels, [&](const Point2<double>& centre) {
                return std::abs(point[0] - centre[0]) <= 0.501 * round.sides[0] &&
                       std::abs(point[1] - centre[1]) <= 0.501 * round.sides[1];
            }));
            const int marked_after =
                recording.coverage.at(texel(point, 1, recording.height) * recording.width +
                                      texel(point, 0, recording.width));
            CHECK(marked_after >= index);
        }
    }
}

TEST_CASE("what cannot be recorded is refused") {
    subject_backend();
    CHECK_THROWS_WITH(gl::record_rounds({}, {.radius = 1e-4}), ContainsSubstring("larger radius"));
    CHECK_THROWS_WITH(gl::record_rounds({}, {.classes = {{0.1}}}), ContainsSubstring("one radius"));
    CHECK_THROWS_AS(gl::record_rounds({}, {}), InvalidRequest);
}

}  // namespace dartfield::test
