// Pictures of 3D points are upright, hide what they should, and are never blank.
#include <cmath>
#include <limits>

#include "tests/io/picture.hpp"

namespace dartfield::io::test {
namespace {

using Places = std::vector<Point3<double>>;

std::string draw(std::string_view name, const Places& points, const WriteOptions& options) {
    const Scratch scratch;
    PointWriter(scratch / name).write(points, options);
    return contents(scratch / name);
}

/// The values of an attribute, such as `cy`, in the order of painting.
std::vector<double> values_of(const std::string& attribute, const std::string& svg) {
    std::vector<double> values;
    for (auto at = svg.find("<circle"); at != std::string::npos; at = svg.find("<circle", at + 1)) {
        values.push_back(std::stod(svg.substr(svg.find('"', svg.find(attribute, at)) + 1, 20)));
    }
    return values;
}

/// A strip at z = 0, which the eye is above.
struct Floor {
    Places vertices{{0, 0, 0}, {8, 0, 0}, {8, 1, 0}, {0, 1, 0}};
    std::vector<Triangle> triangles{{0, 1, 2}, {0, 2, 3}};

    [[nodiscard]] Mesh mesh() const {
        return {cloud_of(vertices), triangles.data(), triangles.size()};
    }
};

}  // namespace

TEST_CASE("a PNG has a ball where the SVG has one, in the same colours on any threads", "[io]") {
    const Places points{{4, 0.5, 0}};
    const Floor floor;
    WriteOptions options{.radius = 1, .threads = 1, .domain_3d = Surface{floor.mesh()}};
    const std::string svg = draw("p.svg", points, options);
    const std::string png = draw("p.png", points, options);
    const Picture picture = decode(png, PNG_FORMAT_RGB);
    const auto blueness = [&](int right) {
        const int column = 3 * (static_cast<int>(values_of("cx", svg).at(0)) + right);
        const auto row = static_cast<int>(values_of("cy", svg).at(0));
        return picture.at(column + 2, row) - picture.at(column, row);
    };
    CHECK(blueness(0) > 100);
    CHECK(blueness(40) < 0);
    CHECK(picture.at(0, 0) == paper);
    CHECK_THAT(svg, ContainsSubstring("data:image/png;base64,iVBORw0KGgo"));

    options.threads = 3;
    CHECK(draw("p.png", points, options) == png);
}

TEST_CASE("a surface hides the points behind it, and a solid does not", "[io]") {
    const Places points{{2, 0.4, 0}, {6, 0.9, -0.3}};
    const Floor floor;
    const auto count_shown = [&](const Domain3& domain) {
        return values_of("cx", draw("p.svg", points, {.radius = 0.2, .domain_3d = domain})).size();
    };
    CHECK(count_shown(Surface{floor.mesh()}) == 1);
    CHECK(count_shown(Solid{floor.mesh()}) == 2);
}

TEST_CASE("a model stands on y, and a box or a survey on z", "[io]") {
    const auto is_upright = [](const Places& points, const std::optional<Domain3>& domain) {
        const std::string svg = draw("p.svg", points, {.radius = 0.1, .domain_3d = domain});
        // What is higher is nearer to the eye, and so is painted later.
        return values_of("cx", svg).at(0) == values_of("cx", svg).at(1) &&
               values_of("cy", svg).at(0) > values_of("cy", svg).at(1);
    };
    CHECK(is_upright({{0, 1, 0}, {0, 0, 0}}, std::nullopt));
    CHECK(is_upright({{0, 0, 1}, {0, 0, 0}}, Box3{}));
    CHECK(is_upright({{500000, 4500000, 1}, {500000, 4500000, 0}}, std::nullopt));
}

TEST_CASE("a lone point shows, whatever the scale and the radius", "[io]") {
    const auto [scale, radius] =
        GENERATE(Point2<double>{1e-300, 1}, Point2<double>{1e300, 1e-300}, Point2<double>{0, 1});
    const std::string svg = draw("p.svg", {{scale, scale, scale}}, {.radius = radius});
    CHECK(values_of(" r=", svg).at(0) >= 3);
    CHECK_THAT(svg, !ContainsSubstring("nan"));
}

TEST_CASE("a picture of no points, or of points far outside, shows its box", "[io]") {
    CHECK(values_of("cx", draw("p.svg", {}, {.radius = 1})).empty());
    const Places far{{1e300, 0, 0}, {0, -1e300, 1e300}};
    CHECK(values_of("cx", draw("p.svg", far, {.radius = 1, .domain_3d = Box3{}})).empty());
}

TEST_CASE("a picture of 3D points needs a radius and a valid domain", "[io]") {
    const auto refuses = [](const WriteOptions& options, const std::string& message) {
        CHECK_THAT(refusal([&] { draw("p.png", {}, options); }), ContainsSubstring(message));
    };
    refuses({}, "radius");
    refuses({.radius = 1, .page = Page{}}, "only 2D");
    refuses({.radius = 1, .domain_3d = Box3{.high = {1, 1, 0}}}, "in z");
    refuses({.radius = 1, .domain_3d = Surface{}}, "triangles");
    Floor floor;
    floor.triangles[1][2] = 4;
    refuses({.radius = 1, .domain_3d = Solid{floor.mesh()}}, "vertex 4");
    floor.vertices[1][0] = std::numeric_limits<double>::infinity();
    refuses({.radius = 1, .domain_3d = Surface{floor.mesh()}}, "vertex 1");
}

}  // namespace dartfield::io::test
