// What is written is what was given, to the last bit, and is laid out as each format prescribes.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <random>

#include "tests/io/packed.hpp"
#include "tests/io/scratch.hpp"

namespace dartfield::io::test {
namespace {

/// Any finite bit pattern, mixed with the values that sampling gives and with the extremes.
template <Coordinate Real>
std::vector<Point2<Real>> random_points(std::size_t count, std::uint64_t seed) {
    using Limits = std::numeric_limits<Real>;
    using Bits = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
    constexpr std::array extremes{Real(-0.0), Limits::denorm_min(), -Limits::min(),
                                  Limits::lowest()};

    std::mt19937_64 random(seed);
    const auto draw = [&]() -> Real {
        const Real unit = std::uniform_real_distribution<Real>()(random);
        const Real any = std::bit_cast<Real>(static_cast<Bits>(random()));
        const std::array choices{unit, 4500000 + 10 * unit, std::isfinite(any) ? any : 0,
                                 extremes[random() % extremes.size()]};
        return choices[random() % choices.size()];
    };
    std::vector<Point2<Real>> points(count);
    for (auto& point : points) point = {draw(), draw()};
    return points;
}

template <Coordinate Real>
bool same_values(const PointList& read, const std::vector<Point2<Real>>& written) {
    return std::ranges::equal(
        read, written, [](const auto& a, const auto& b) { return a[0] == b[0] && a[1] == b[1]; });
}

}  // namespace

TEMPLATE_TEST_CASE("every data format reads back exactly, as float64", "[io]", float, double) {
    constexpr bool is_float = std::same_as<TestType, float>;
    const Scratch scratch;
    // The largest count spans several chunks, both written and read.
    for (const std::size_t count : {0, 1, 2, 3, 100, 16384, 70001}) {
        const auto points = random_points<TestType>(count, count);
        for (const std::string name : {"p.npy", "p.csv", "p.xyz", "p.ply", "p.rps"}) {
            if (name == "p.rps" && !is_float) continue;
            CAPTURE(count, name);
            const PointCloud cloud = read_points(scratch.written(name, points));
            CHECK(same_values(cloud.xy, points));
            CHECK(cloud.dimension() == 2);
            CHECK(cloud.float32 == (is_float && name != "p.csv" && name != "p.xyz"));
        }
    }
}

TEMPLATE_TEST_CASE("GeoJSON holds a feature for each point", "[io]", float, double) {
    const auto points = random_points<TestType>(GENERATE(0, 1, 20000), 7);
    const auto json = nlohmann::json::parse(contents(Scratch().written("p.geojson", points)));
    CHECK(json.at("type") == "FeatureCollection");

    PointList read;
    for (const auto& feature : json.at("features")) {
        read.push_back(feature.at("geometry").at("coordinates"));
    }
    CHECK(same_values(read, points));
    CHECK(std::ranges::all_of(json.at("features"), [](const auto& feature) {
        return feature.at("type") == "Feature" && feature.contains("properties") &&
               feature.at("geometry").at("type") == "Point";
    }));
}

TEST_CASE("each format has the bytes that other programs expect", "[io]") {
    const Scratch scratch;
    const std::vector<Point2<float>> points{{0.1F, -2}};
    const std::string data("\xCD\xCC\xCC\x3D\x00\x00\x00\xC0", 8);

    CHECK(contents(scratch.written("p.csv", points)) == "x,y\n0.10000000149011612,-2\n");
    CHECK(contents(scratch.written("p.xyz", points)) == "0.10000000149011612 -2\n");
    CHECK(contents(scratch.written("p.rps", points)) == data);
    CHECK(contents(scratch.written("p.ply", points)) ==
          "ply\nformat binary_little_endian 1.0\nelement vertex 1\n"
          "property float x\nproperty float y\nend_header\n" +
              data);

    std::string npy("\x93NUMPY\x01\x00\x76\x00", 10);
    npy += "{'descr': '<f4', 'fortran_order': False, 'shape': (1, 2), }";
    npy.resize(127, ' ');
    CHECK(contents(scratch.written("p.npy", points)) == npy + "\n" + data);
}

TEST_CASE("the thread count changes no byte", "[io]") {
    const std::string name = GENERATE("p.csv", "p.geojson", "p.svg", "p.png");
    const Scratch scratch;
    const auto points = random_points<double>(140000, 1);
    const std::string alone =
        contents(scratch.written(name, points, {.radius = 0.02, .threads = 1}));
    const std::string shared =
        contents(scratch.written(name, points, {.radius = 0.02, .threads = 16}));
    const bool identical = alone == shared;
    CHECK(identical);
}

TEST_CASE("the extension names the format, in any letter case", "[io]") {
    CHECK(output_format("a.b/points.NPY") == Format::npy);
    CHECK(output_format("points.csv.GeoJSON") == Format::geojson);
    CHECK(output_format(standard_output) == Format::csv);
    CHECK(output_format("/dev/null") == Format::csv);
    for (const char* name : {"points.las", "points", "", "two\nlines.txt"}) {
        CHECK_THAT(refusal([&] { return output_format(name); }),
                   ContainsSubstring(".npy, .csv, .xyz, .ply, .rps, .geojson, .svg, .png"));
    }
    CHECK_THAT(read_refusal("p.svg", ""), ContainsSubstring(".npy, .csv, .xyz, .txt, .ply, .rps"));
}

TEST_CASE("doubles are not rounded into .rps", "[io]") {
    const Scratch scratch;
    CHECK_THAT(refusal([&] { return scratch.written("p.rps", PointList{{0.1, 0.2}}); }),
               ContainsSubstring("float32"));
    CHECK(scratch.file_count() == 0);
}

TEMPLATE_TEST_CASE("points with columns read back as the same 2D points", "[io]", float, double) {
    const std::size_t count = GENERATE(0, 1, 300);
    const auto points = random_points<TestType>(count, count);
    // The longest numbers that there are.
    const std::vector<TestType> radii(count, std::numeric_limits<TestType>::min());
    const std::vector<std::uint8_t> classes(count, 255);
    const Scratch scratch;
    for (const WriteColumns<TestType>& columns :
         {WriteColumns<TestType>{radii, classes}, {radii, {}}, {{}, classes}}) {
        for (const std::string name : {"p.npy", "p.csv", "p.xyz", "p.ply"}) {
            CAPTURE(count, name, columns.radii.size(), columns.classes.size());
            const PointCloud cloud = read_points(scratch.written(name, points, {}, columns));
            CHECK(same_values(cloud.xy, points));
            CHECK(cloud.dimension() == 2);
        }
        const auto geojson =
            nlohmann::json::parse(contents(scratch.written("p.geojson", points, {}, columns)));
        CHECK(geojson.at("features").size() == count);
    }
}

TEST_CASE("radii and classes are named columns", "[io]") {
    const std::vector<Point2<float>> points{{1, -2}};
    const std::vector<float> radii{0.5F};
    const std::vector<std::uint8_t> classes{65};
    const auto bytes = [&](std::string_view name) {
        return contents(Scratch().written(name, points, {}, {radii, classes}));
    };
    CHECK(bytes("p.csv") == "x,y,radius,class\n1,-2,0.5,65\n");
    CHECK_THAT(bytes("p.geojson"), ContainsSubstring(R"("properties":{"radius":0.5,"class":65})"));
    CHECK(bytes("p.ply").ends_with("y\nproperty float radius\nproperty uchar class\nend_header\n" +
                                   packed<float>({1, -2, 0.5}) + "A"));
    CHECK(bytes("p.rps") == packed<float>({1, -2}));
}

TEST_CASE("a column needs a sound value for each point", "[io]") {
    const auto refused = [](const std::vector<double>& radii) {
        return refusal([&] { return Scratch().written("p.csv", PointList(1), {}, {radii}); });
    };
    CHECK_THAT(refused({1, 1}), ContainsSubstring("2 values for 1 points"));
    CHECK_THAT(refused({std::nan("")}), ContainsSubstring("radius is nan"));
}

}  // namespace dartfield::io::test
