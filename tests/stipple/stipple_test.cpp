// Stipples keep the picture's tone and their radius, stay on ink, and are drawn in a short path.
#include "dartfield/stipple.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "tests/catch.hpp"

namespace dartfield::test {
namespace {

using Dots = std::vector<Point2<double>>;

struct Picture {
    template <typename Paint>
    Picture(int its_width, int its_height, Paint paint) : width(its_width), height(its_height) {
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) values.push_back(static_cast<float>(paint(x, y)));
        }
    }

    [[nodiscard]] Map map() const {
        return {.data = values.data(), .width = width, .height = height};
    }
    [[nodiscard]] float at(Point2<double> point, const Box2& box) const {
        const auto x =
            static_cast<int>((point[0] - box.low[0]) / (box.high[0] - box.low[0]) * width);
        const auto y =
            static_cast<int>((point[1] - box.low[1]) / (box.high[1] - box.low[1]) * height);
        return values.at(y * width + x);
    }

    int width;
    int height;
    std::vector<float> values;
};

Picture flat(double luminance) {
    return {60, 40, [=](int, int) { return luminance; }};
}

template <Coordinate Real>
Dots dots_of(const Stipples<Real>& stipples) {
    Dots dots;
    for (const auto [x, y] : stipples.points) dots.push_back({x, y});
    return dots;
}

double distance(Point2<double> a, Point2<double> b) {
    return std::hypot(a[0] - b[0], a[1] - b[1]);
}

double nearest(Point2<double> place, const Dots& dots, const Point2<double>* except = nullptr) {
    double least = HUGE_VAL;
    for (const Point2<double>& dot : dots) {
        if (&dot != except && std::abs(dot[0] - place[0]) < least)
            least = std::min(least, distance(place, dot));
    }
    return least;
}

double count_between(const Dots& dots, double left, double right) {
    return static_cast<double>(
        std::ranges::count_if(dots, [&](auto dot) { return dot[0] >= left && dot[0] < right; }));
}

double travel(const Dots& dots) {
    double sum = 0;
    for (std::size_t index = 1; index < dots.size(); ++index)
        sum += distance(dots[index - 1], dots[index]);
    return sum;
}

}  // namespace

TEST_CASE("dots follow the ink, and their area adds up to it", "[stipple]") {
    const Stippling stippling = GENERATE(Stippling{.dot = 1}, Stippling{.dot = 1, .relax = 0},
                                         Stippling{.dot = 1, .invert = true, .gamma = 2});
    const Picture steps(200, 150, [](int x, int) { return 0.125 + 0.25 * std::floor(x / 50.0); });
    const Dots dots = dots_of(stipple(steps.map(), stippling));
    for (int step = 0; step < 4; ++step) {
        const double luminance = 0.125 + 0.25 * step;
        const double ink = std::pow(stippling.invert ? luminance : 1 - luminance, stippling.gamma);
        const double wanted = ink * 50 * 150 / (std::numbers::pi / 4);
        CAPTURE(stippling.relax, step, wanted);
        CHECK(std::abs(count_between(dots, 50 * step, 50 * step + 50) - wanted) <
              0.01 * wanted + 20);
    }
}

TEST_CASE("a count implies the dot, and there is no dark frame", "[stipple]") {
    const int relax = GENERATE(0, 12);
    const Stipples stipples = stipple(flat(0.5).map(), {.relax = relax}, {.count = 10000});
    CHECK(std::abs(10000 * std::numbers::pi / 4 * stipples.dot * stipples.dot - 1200) < 1);
    const double spacing = std::sqrt(2400.0 / 10000);
    const double in_rim = count_between(dots_of(stipples), 0, spacing) +
                          count_between(dots_of(stipples), 60 - spacing, 60);
    CHECK(in_rim < 1.1 * 2 * 40 / spacing);
}

TEST_CASE("relaxation closes the gaps in a noisy picture", "[stipple]") {
    std::mt19937 random(1);
    const Picture dither(300, 300, [&](int, int) { return random() % 2; });
    const auto widest_gap = [&](int relax) {
        const Dots dots = dots_of(stipple(dither.map(), {.relax = relax}, {.count = 600}));
        double widest = 0;
        for (int y = 20; y < 280; y += 4) {
            for (int x = 20; x < 280; x += 4)
                widest = std::max(widest, nearest({1.0 * x, 1.0 * y}, dots));
        }
        return widest;
    };
    CHECK(widest_gap(12) < 0.8 * widest_gap(0));
}

TEMPLATE_TEST_CASE("any request gives spaced dots on ink", "[stipple]", float, double) {
    const unsigned seed = GENERATE(range(0U, 40U));
    CAPTURE(seed);
    std::mt19937 random(seed);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    const auto noise = [&](int most_side, int blank) {
        const int width = 1 + below(most_side);
        const int grain = 1 + below(9);
        return Picture(width, 1 + below(most_side), [&](int x, int y) {
            return (x / grain + y / grain) % 3 == 2 || (x > 0 && below(5) == 0)
                       ? blank
                       : 0.1 * (1 + below(8));
        });
    };
    const Picture picture = noise(seed % 2 == 0 ? 200 : 8, 1);
    const Picture alpha = noise(30, 0);
    const Picture mask = noise(30, 0);
    const Box2 box{{-10, 100}, {30, 130}};
    const Dots triangle{{-10, 100}, {30, 100}, {-10, 130}};
    const std::array rings{Ring{triangle}};
    const Dots fixed{{0, 110}, {-10.1, 105}, {1e300, 0}};

    Stippling stippling{.box = box, .relax = 3 * below(3)};
    Options options{.seed = seed};
    if (below(2) == 0) stippling.alpha = alpha.map();
    if (below(2) == 0) options.mask = mask.map();
    if (below(8) == 0) options.polygon = rings;
    if (below(2) == 0) options.fixed = fixed;
    if (below(3) == 0) {
        options.radius = 0.6 + below(3);
    } else {
        options.count = 1 + below(below(2) == 0 ? 4 : 800);
    }
    const Stipples stipples = stipple<TestType>(picture.map(), stippling, options);
    const Dots dots = dots_of(stipples);
    const double radius = stipples.points.summary().radius;

    CHECK(dots.size() == options.count.value_or(dots.size()));
    CHECK(radius == options.radius.value_or(radius));
    CHECK(radius > 0);
    for (const Point2<double>& dot : dots) {
        REQUIRE(nearest(dot, dots, &dot) >= radius);
        REQUIRE(picture.at(dot, box) < 1);
        REQUIRE((!stippling.alpha || alpha.at(dot, box) > 0));
        REQUIRE((!options.mask || mask.at(dot, box) > 0));
        REQUIRE((options.polygon.empty() || (dot[0] + 10) / 40 + (dot[1] - 100) / 30 < 1));
        REQUIRE((options.fixed.empty() || nearest(dot, fixed) >= radius));
    }
}

TEST_CASE("floats are spaced as delivered, where they are coarse", "[stipple]") {
    const Box2 box{{40000, 40000}, {40060, 40040}};
    const Dots dots =
        dots_of(stipple<float>(flat(0).map(), {.box = box, .relax = 1}, {.radius = 0.7}));
    REQUIRE(dots.size() > 3000);
    for (const Point2<double>& dot : dots) REQUIRE(nearest(dot, dots, &dot) >= 0.7);
}

TEST_CASE("the dots and their order do not depend on the threads", "[stipple]") {
    const Picture stripes(300, 900, [](int x, int y) { return (x + y) % 7 / 6.0; });
    const auto draw = [&](int threads) {
        Dots dots =
            dots_of(stipple(stripes.map(), {.relax = 3}, {.count = 15000, .threads = threads}));
        order_for_pen<double>(dots, {.threads = threads});
        return dots;
    };
    CHECK(draw(1) == draw(4));
}

TEST_CASE("a picture under the cut-off gives no dots, and no count", "[stipple]") {
    CHECK(stipple(flat(0.995).map()).points.empty());
    CHECK(stipple(flat(0.995).map(), {.cutoff = 0}, {.count = 9}).points.size() == 9);
    CHECK_THROWS_WITH(stipple(flat(1).map(), {}, {.count = 9}), ContainsSubstring("blank"));
}

TEST_CASE("a bad request is refused by name", "[stipple]") {
    const Picture grey = flat(0.5);
    const auto refuses = [](const char* words, const Map& picture, const Stippling& stippling = {},
                            const Options& options = {}) {
        CHECK_THROWS_WITH(stipple(picture, stippling, options), ContainsSubstring(words));
    };
    refuses("the picture has no texels", {});
    refuses("the picture is nan in column 0", flat(NAN).map());
    refuses("the alpha map is 2", grey.map(), {.alpha = flat(2).map()});
    refuses("the picture is on the device", {.texture = 1});
    refuses("dot is 0", grey.map(), {.dot = 0});
    refuses("gamma is -1", grey.map(), {.gamma = -1});
    refuses("cut-off is 1", grey.map(), {.cutoff = 1});
    refuses("passes is -1", grey.map(), {.relax = -1});
    refuses("no density map", grey.map(), {}, {.density = grey.map()});
    refuses("both a radius and a count", grey.map(), {}, {.radius = 1, .count = 1});
    refuses("ask for fewer", grey.map(), {.dot = 1e-6});
}

TEST_CASE("stippling reports its progress, and can be stopped", "[stipple]") {
    std::stop_source source;
    std::vector<double> shares;
    const auto record = [&](double share) {
        shares.push_back(share);
        if (share > 0.5) source.request_stop();
    };
    static_cast<void>(stipple(flat(0).map(), {}, {.count = 100, .progress = record}));
    CHECK(std::ranges::is_sorted(shares));
    CHECK(shares.back() == 1);

    source = {};
    CHECK_THROWS_AS(
        stipple(flat(0).map(), {}, {.count = 100, .progress = record, .stop = source.get_token()}),
        Cancelled);
}

TEST_CASE("a pen's path through random points is near the shortest", "[stipple]") {
    std::mt19937 random(2);
    Dots dots(10000);
    for (auto& [x, y] : dots) {
        x = 3 * std::generate_canonical<double, 53>(random);
        y = std::generate_canonical<double, 53>(random);
    }
    Dots path = dots;
    order_for_pen<double>(path);
    // Beardwood, Halton and Hammersley's law for the shortest tour.
    CHECK(travel(path) < 1.15 * 0.7124 * std::sqrt(10000 * 3));
    std::ranges::sort(dots);
    std::ranges::sort(path);
    CHECK(path == dots);
}

TEST_CASE("a pen's path takes any finite points", "[stipple]") {
    const Dots dots = GENERATE(Dots{}, Dots{{1, 2}}, Dots(50, {3, 3}),
                               Dots{{1e308, 0}, {0, 0}, {-1e308, 0}, {1, 0}});
    Dots path = dots;
    order_for_pen<double>(path);
    CHECK(std::ranges::is_permutation(path, dots));

    path.push_back({NAN, 0});
    CHECK_THROWS_AS(order_for_pen<double>(path), InvalidRequest);
}

}  // namespace dartfield::test
