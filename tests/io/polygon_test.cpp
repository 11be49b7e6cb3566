// GeoJSON polygons, in every wrapping, and files that hold none.
#include "tests/io/scratch.hpp"

namespace dartfield::io::test {
namespace {

std::string list(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) text.append(text.empty() ? "[" : ",").append(item);
    return text + ']';
}

std::string object(const std::string& type, const std::string& key, const std::string& value) {
    return R"({")" + key + R"(":)" + value + R"(,"type":")" + type + R"("})";
}

std::string geometry(const std::string& type, const std::string& coordinates) {
    return object(type, "coordinates", coordinates);
}

std::string feature(const std::string& shape) {
    return object("Feature", "geometry", shape);
}

const std::string holed = "[[[0,0],[9,0],[0,9],[0,0]],[[1,1],[1,2],[2,1]]]";
const std::string island = "[[[-5.5,0,100],[-4,0,100],[-4,1e-1,100]]]";
const std::string both = geometry("MultiPolygon", list({holed, "[]", island}));
const std::string point = geometry("Point", "[1,2]");

PointList vertices(const Ring& ring) {
    return {ring.vertices.begin(), ring.vertices.end()};
}

}  // namespace

TEST_CASE("every wrapping gives the same rings, in the order of the file", "[io]") {
    const std::string first = geometry("Polygon", holed);
    const std::string second = geometry("Polygon", island);
    const std::string text = GENERATE_COPY(
        as<std::string>{}, both, "\xEF\xBB\xBF" + feature(both) + "\r\n",
        object("GeometryCollection", "geometries", list({first, point, second})),
        object("FeatureCollection", "features",
               list({feature("null"), feature(first),
                     feature(object("GeometryCollection", "geometries", list({second})))})));
    CAPTURE(text);
    Polygon polygon;
    polygon = read_polygon(Scratch().file("p.geojson", text));

    const std::span<const Ring> rings = polygon.rings();
    REQUIRE(rings.size() == 3);
    CHECK(vertices(rings[0]) == PointList{{0, 0}, {9, 0}, {0, 9}, {0, 0}});
    CHECK(vertices(rings[1]) == PointList{{1, 1}, {1, 2}, {2, 1}});
    CHECK(vertices(rings[2]) == PointList{{-5.5, 0}, {-4, 0}, {-4, 0.1}});
    CHECK((!rings[0].is_hole && rings[1].is_hole && !rings[2].is_hole));
}

TEST_CASE("deep nesting does not overflow the stack", "[io]") {
    constexpr int depth = 30000;
    std::string text;
    for (int level = 0; level < depth; ++level) {
        text += R"({"type":"GeometryCollection","geometries":[)";
    }
    text += both;
    for (int level = 0; level < depth; ++level) text += "]}";
    const Polygon polygon = read_polygon(Scratch().file("p.geojson", text));
    CHECK(polygon.rings().size() == 3);
}

TEST_CASE("a file with no sound polygon is refused with what it has", "[io]") {
    const std::string others = list({feature(point), feature(point), feature("null")});
    check_refusals(
        "p.geojson", read_polygon,
        {{"", "empty"},
         {both.substr(0, 40), "cut short"},
         {"{\n'type': 1}", "line 2: this is not valid JSON at \"'type'"},
         {"[[0,0],[1,0],[0,1]]", "array with no \"type\""},
         {object("Topology", "arcs", "[]"), "\"Topology\" is not a type of GeoJSON"},
         {object("FeatureCollection", "features", others), "only Point (2), null geometry (1)"},
         {object("FeatureCollection", "features", "[]"), "only an empty collection"},
         {object("FeatureCollection", "features", "{}"), "give an array"},
         {object("Feature", "properties", "{}"), "has no \"geometry\""},
         {geometry("LineString", "[[0,0],[1,0],[0,1]]"), "only LineString (1)"},
         {geometry("Polygon", "[[]]"), "only empty polygon (1)"},
         {geometry("Polygon", "[[0,0],[1,0],[0,1]]"), "no pair of numbers at position 1"},
         {geometry("Polygon", list({holed})), "one level deeper"},
         {geometry("Polygon", R"([[[0,0],[1,"0"],[0,1]]])"), "at position 2"},
         {geometry("Polygon", "[[[0,0],[1e999,0],[0,1]]]"), "too large"},
         {geometry("MultiPolygon", list({holed, "[[[0,0],[1,0]]]"})),
          "ring 1 of polygon 2 has no area"}});
}

}  // namespace dartfield::io::test
