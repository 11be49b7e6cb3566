// Pictures are upright, true to the box's shape, and never blank.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <set>

#include "tests/io/picture.hpp"

namespace dartfield::io::test {
namespace {

Picture draw(const PointList& points, const Box2& box, double radius) {
    return decode(contents(Scratch().written("p.png", points, {box, radius})));
}

PointList lattice(int columns, int rows) {
    PointList points;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            points.push_back({column + 0.5, row + 0.5});
    }
    return points;
}

constexpr Box2 map_box{{500000, 4500000}, {500016, 4500008}};

}  // namespace

TEST_CASE("a PNG is upright, with round and smooth dots", "[io]") {
    // 64 pixels to the metre, so the dot is 8 pixels in radius, around (256, 128).
    const Picture picture = draw({{500004, 4500006}}, map_box, 0.5);
    REQUIRE(picture.width == 1024);
    REQUIRE(picture.height == 512);

    CHECK(picture.at(256, 128) == ink);
    CHECK(picture.at(256, 384) == paper);
    CHECK(picture.at(256 + 6, 128) == ink);
    CHECK(picture.at(256, 128 + 6) == ink);
    CHECK(picture.at(256 + 6, 128 + 6) == paper);
    const int edge = picture.at(256 + 5, 128 + 5);
    CHECK((edge > ink && edge < paper));
    CHECK(picture.at(255 - 5, 127 - 5) == edge);
    CHECK(std::abs(picture.inked_area() - 201) < 1);
}

TEST_CASE("an SVG is upright, and measures from the corner of the box", "[io]") {
    const PointList points{{500004 + 0x1p-20, 4500006}};
    const std::string svg = contents(Scratch().written("p.svg", points, {map_box, 0.5}));
    CHECK_THAT(svg, ContainsSubstring(R"(viewBox="0 0 1024 512")"));
    CHECK_THAT(svg, ContainsSubstring(R"(<circle cx="256.00006103515625" cy="128" r="8"/>)"));
    CHECK(svg.ends_with("</svg>\n"));
}

TEST_CASE("a picture shows its points, whatever the box and the radius", "[io]") {
    const auto [width, height] = GENERATE(Point2<double>{30, 20}, Point2<double>{1e9, 1},
                                          Point2<double>{1e-3, 50}, Point2<double>{1e-300, 1e-300});
    const double radius = GENERATE(1e-2, 1e3) * std::min(width, height);
    CAPTURE(width, height, radius);
    const Picture picture = draw({{width / 2, height / 2}}, {{0, 0}, {width, height}}, radius);
    CHECK(picture.at(picture.width / 2, picture.height / 2) < 100);
    CHECK(std::min(picture.width, picture.height) >= 16);
    CHECK(std::max(picture.width, picture.height) <= 16384);
}

TEST_CASE("dots smaller than a pixel keep their tone", "[io]") {
    const Picture picture = draw(lattice(20000, 24), {{0, 0}, {20000, 24}}, 1);
    REQUIRE(picture.width == 16384);
    const double box_pixels = 16384 * (16384 * 24 / 20000.0);
    const double dot_area = std::numbers::pi / 16;
    CHECK(std::abs(picture.inked_area() / box_pixels - dot_area) < 0.005);
}

TEST_CASE("dots on the rim are cut, and those outside are left out", "[io]") {
    const Picture picture = draw({{0, 0}, {-1, 0.5}, {1e300, 0.5}, {0.5, -1e300}}, {}, 0.0625);
    CHECK(picture.at(0, picture.height - 1) == ink);
    CHECK(std::abs(picture.inked_area() - 201) < 1);
}

TEST_CASE("a picture needs a box and a radius", "[io]") {
    const std::string name = GENERATE("p.png", "p.svg");
    const auto refused = [&](const WriteOptions& options) {
        return refusal([&] { return Scratch().written(name, PointList{}, options); });
    };
    CHECK_THAT(refused({}), ContainsSubstring("radius"));
    CHECK_THAT(refused({{{0, 0}, {0, 1}}, 1}), ContainsSubstring("box"));
}

TEST_CASE("dots take one size, their class's or their own", "[io]") {
    const PointList points{{2, 4}, {6, 4}, {12, 4}};
    const std::vector<double> radii{0.5, 2, 4};
    const std::vector<std::uint8_t> classes{0, 1, 1};
    const auto [size, last_radius] =
        GENERATE(std::pair(DotSize::uniform, "8"), std::pair(DotSize::by_class, "32"),
                 std::pair(DotSize::by_point, "128"));
    const WriteOptions options{.box = {{0, 0}, {16, 8}}, .radius = 0.5, .dot_size = size};
    CHECK_THAT(contents(Scratch().written("p.svg", points, options, {radii, classes})),
               ContainsSubstring(std::string(R"(cx="768" cy="256" r=")") + last_radius + '"'));
}

TEST_CASE("a PNG draws each disk at its radius, even one that dwarfs it", "[io]") {
    const auto inked_area = [](double radius) {
        const WriteOptions options{.box = map_box, .radius = 0.5, .dot_size = DotSize::by_point};
        const PointList points{{500008, 4500004}};
        return decode(contents(Scratch().written("p.png", points, options, {{&radius, 1}})))
            .inked_area();
    };
    CHECK(std::abs(inked_area(4) - std::numbers::pi * 128 * 128) < 5);
    CHECK(inked_area(1e300) == 1024 * 512);
}

TEST_CASE("every class has a colour of its own, the same in PNG and SVG", "[io]") {
    std::vector<std::uint8_t> classes(max_classes);
    std::iota(classes.begin(), classes.end(), 0);
    const auto bytes = [&](std::string_view name) {
        return contents(Scratch().written(name, lattice(256, 1), {{{0, 0}, {256, 1}}, 1},
                                          {.classes = classes}));
    };
    const Picture picture = decode(bytes("p.png"), PNG_FORMAT_RGB);
    const std::string svg = bytes("p.svg");

    std::set<int> colours{0xffffff};
    std::size_t fill = 0;
    for (const int index : classes) {
        fill = svg.find("<g fill=\"#", fill) + 10;
        const int colour = std::stoi(svg.substr(fill, 6), nullptr, 16);
        const auto primary = [&](int channel) {
            return picture.at(3 * (12 * index + 6) + channel, 8);
        };
        CHECK(colour == (primary(0) << 16 | primary(1) << 8 | primary(2)));
        CHECK(colours.insert(colour).second);
    }
}

TEST_CASE("a page is drawn in bands that leave no seam, in linear light", "[io]") {
    // Bands are about 260 rows, and the dot is 400 pixels wide.
    const Page page{.width = Length{64000}, .height = Length{440}, .dot = 400, .invert = true};
    const WriteOptions options{.box = {{0, 0}, {63592, 32}}, .page = page};
    const Picture picture =
        decode(contents(Scratch().written("p.png", PointList{{31796, 16}}, options)));
    REQUIRE(picture.height == 440);
    double light = 0;
    int lopsided = 0;
    for (int row = 0; row < 440; ++row) {
        for (int column = 31700; column < 32300; ++column) {
            light += std::pow(picture.at(column, row) / 255.0, 2.2);
            lopsided += picture.at(column, row) != picture.at(column, 439 - row);
        }
    }
    CHECK(lopsided == 0);
    CHECK(std::abs(light - std::numbers::pi * 200 * 200) < 20);
}

TEST_CASE("a page needs a size, a dot and one ink", "[io]") {
    const std::string name = GENERATE("p.png", "p.svg");
    const auto refused = [&](const Page& page, std::span<const std::uint8_t> classes = {}) {
        return refusal([&] {
            return Scratch().written(name, PointList{{0, 0}}, {.page = page}, {.classes = classes});
        });
    };
    CHECK_THAT(refused({}), ContainsSubstring("dot is 0"));
    CHECK_THAT(refused({.height = Length{NAN}, .dot = 1}), ContainsSubstring("height is nan"));
    CHECK_THAT(refused({.width = Length{1e12}, .dot = 1}), ContainsSubstring("1e+12"));
    CHECK_THAT(refused({.dpi = 0, .dot = 1}), ContainsSubstring("dpi"));
    CHECK_THAT(refused({.dot = 1}, std::array<std::uint8_t, 1>{}), ContainsSubstring("classes"));
}

TEST_CASE("a picture of no points is blank paper", "[io]") {
    const WriteOptions options{.radius = 0.1, .dot_size = DotSize::by_point};
    CHECK(decode(contents(Scratch().written("p.png", PointList{}, options))).inked_area() == 0);
    CHECK(
        contents(Scratch().written("p.svg", PointList{}, options)).ends_with(">\n</g>\n</svg>\n"));
}

}  // namespace dartfield::io::test
