// Rows copied from one file of points to another, and the columns of 3D points.
#include <bit>

#include "tests/io/packed.hpp"
#include "tests/io/scratch.hpp"

namespace dartfield::io::test {
namespace {

using Names = std::vector<std::string>;

struct Copy {
    std::string bytes;
    Names left_out;
};

Copy copy(std::string_view from, std::string_view bytes, std::string_view to,
          const std::vector<std::uint64_t>& rows) {
    const Scratch scratch;
    const Names left_out =
        PointWriter(scratch / to).write_rows(PointTable(scratch.file(from, bytes)), rows);
    return {contents(scratch / to), left_out};
}

const std::string xyz_floats = "property float x\nproperty float y\nproperty float z\n";
const std::string extras = "property ushort grey\nproperty list uchar float seen\n";

std::string second_row(std::endian order) {
    return packed<float>({4, 5, 0.1F}, order) + packed<short>({258}, order) + "\x02" +
           packed<float>({0.5, 8}, order);
}

std::string binary_scan(std::endian order) {
    return ply(order == std::endian::big ? "binary_big_endian" : "binary_little_endian",
               "element vertex 2\n" + xyz_floats + extras,
               packed<float>({1, 2, 3}, order) + std::string(3, '\0') + second_row(order));
}

}  // namespace

TEST_CASE("a PLY file's properties keep their names and types", "[io]") {
    const std::string scan =
        GENERATE(binary_scan(std::endian::little), binary_scan(std::endian::big),
                 ply("ascii", "element vertex 2\n" + xyz_floats + extras,
                     "1 2 3 0 0\n\n4 5 0.1 258.0 2 .5 8"));
    CHECK(copy("a.ply", scan, "b.ply", {1}).bytes ==
          ply("binary_little_endian",
              "element vertex 1\n" + xyz_floats + extras + "property uint index\n",
              second_row(std::endian::little) + packed<int>({1})));
    CHECK(copy("a.ply", scan, "b.csv", {1, 0}).bytes ==
          "x,y,z,grey,seen,index\n4,5,0.10000000149011612,258,0.5 8,1\n1,2,3,0,,0\n");
    CHECK_THAT(copy("a.ply", scan, "b.geojson", {1}).bytes,
               ContainsSubstring(R"({"grey":258,"seen":[0.5,8],"index":1})"));
    const Copy xyz = copy("a.ply", scan, "b.xyz", {0});
    CHECK(xyz.bytes == "1 2 3 0\n");
    CHECK(xyz.left_out == Names{"seen"});
    CHECK(copy("a.ply", scan, "b.npy", {0}).left_out == Names{"grey", "seen"});
}

TEST_CASE("coordinates are viewed in the file where they are aligned, and copied if not", "[io]") {
    const Scratch scratch;
    std::size_t views = 0;
    for (std::size_t padding = 0; padding < 4; ++padding) {
        const std::string elements = "comment " + std::string(padding, 'a') +
                                     "\nelement vertex 2\nproperty float t\n" + xyz_floats;
        const PointTable table(scratch.file("a.ply", ply("binary_little_endian", elements,
                                                         packed<float>({9, 1, 2, 3, 8, 4, 5, 6}))));
        const Cloud cloud = table.cloud();
        REQUIRE(reinterpret_cast<std::uintptr_t>(cloud.data) % sizeof(float) == 0);
        views += cloud.point_bytes == 16;
        CHECK(static_cast<const float*>(cloud.data)[cloud.point_bytes == 16 ? 6 : 5] == 6);
        CHECK(table.numbers({"T"}) == std::vector{9.0, 8.0});
        CHECK(table.numbers({"t", "u"}).empty());
    }
    CHECK(views == 1);
}

TEST_CASE("text that has more digits than its declared float32 keeps them", "[io]") {
    const auto copied = [](const std::string& row) {
        return copy("a.ply", ply("ascii", "element vertex 1\n" + xyz_floats, row), "b.xyz", {0})
            .bytes;
    };
    CHECK(copied("5648349.895 0.1 1") == "5648349.895 0.1 1\n");
    CHECK(copied("1.00000001e-1 0.5 1") == "0.10000000149011612 0.5 1\n");
}

TEST_CASE("a table's text stays text, and its numbers get a type where one is needed", "[io]") {
    const std::string table =
        "code;X [m];Y [m];the name;red;weight;index;\n"
        "007;1,5;2;\"a \"\"b\"\", c\";255;0,25;-4;\n# note\n12;3;4;\xE9;0;;5;\n";
    CHECK(copy("a.csv", table, "b.csv", {0, 1}).bytes ==
          "x,y,code,the name,red,weight,index_2,index\n"
          "1.5,2,007,\"a \"\"b\"\", c\",255,0.25,-4,0\n3,4,12,\xE9,0,,5,1\n");
    CHECK_THAT(
        copy("a.csv", table, "b.geojson", {0, 1}).bytes,
        ContainsSubstring(R"({"code":"007","the name":"a \"b\", c","red":255,"weight":0.25,)") &&
            ContainsSubstring("\"\xEF\xBF\xBD\",\"red\":0,\"weight\":null"));
    const Copy as_ply = copy("a.csv", table, "b.ply", {0, 1});
    CHECK_THAT(as_ply.bytes,
               ContainsSubstring(
                   "double y\nproperty uchar red\nproperty double weight\nproperty int index_2\n"));
    CHECK(as_ply.left_out == Names{"code", "the name"});
    CHECK(copy("a.csv", table, "b.xyz", {0}).bytes == "1.5 2\n");
    CHECK(copy("a.xyz", "1 2 3 40 0.5\n", "b.csv", {0}).bytes ==
          "x,y,z,column4,column5,index\n1,2,3,40,0.5,0\n");
}

TEST_CASE("text does not become a spreadsheet's formula", "[io]") {
    CHECK(copy("a.csv", "x,y,=a,b,c,d\n1,2,\"@f(1,2)\",-1+A1,-1e3,-\n", "b.csv", {0}).bytes ==
          "x,y,'=a,b,c,d,index\n1,2,\"'@f(1,2)\",'-1+A1,-1e3,-,0\n");
}

TEST_CASE("an array keeps its further columns", "[io]") {
    const std::string array =
        npy("<f4", "4, 4", packed<float>({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}),
            "True");
    const std::string kept = copy("a.npy", array, "b.npy", {1}).bytes;
    CHECK_THAT(kept, ContainsSubstring("'<f4'") && ContainsSubstring("(1, 4)"));
    CHECK(kept.ends_with(packed<float>({2, 6, 10, 14})));
}

TEST_CASE("what cannot be copied is refused with the cause", "[io]") {
    const auto refused = [](std::string_view from, std::string_view bytes, std::string_view to,
                            std::uint64_t row = 0) {
        return refusal([&] { copy(from, bytes, to, {row}); });
    };
    CHECK_THAT(refused("a.xyz", "1 2\n", "b.csv", 1), ContainsSubstring("no row 1"));
    CHECK_THAT(refused("a.ply", binary_scan(std::endian::big), "b.rps"), ContainsSubstring("3D"));
    CHECK_THAT(refused("a.LAS", "LASF", "b.csv"), ContainsSubstring("convert it"));
    CHECK_THAT(
        refused("a.ply", ply("ascii", "element vertex 1\n" + xyz_floats + extras, "1 2 3 -1 0"),
                "b.csv"),
        ContainsSubstring("line 10: \"-1\" is not a ushort"));
}

TEST_CASE("points on a surface are written with their columns", "[io]") {
    const Scratch scratch;
    const std::vector<Point3<float>> points{{1, 2, 3}};
    const std::vector<float> radii{0.5};
    const std::vector<std::uint32_t> faces{7};
    const std::vector<Point2<float>> uv{{0.25, 0.125}};
    const std::vector<Point3<float>> normals{{0, 0, -1}};
    for (const char* const name : {"p.csv", "p.ply", "p.npy", "p.xyz"}) {
        PointWriter(scratch / name)
            .write(points, {}, {.radii = radii, .faces = faces, .uv = uv, .normals = normals});
        const PointCloud read = read_points(scratch / name);
        CHECK(read.xy == PointList{{1, 2}});
        CHECK(read.z == std::vector{3.0});
    }
    CHECK(contents(scratch / "p.csv") ==
          "x,y,z,radius,face,u,v,nx,ny,nz\n1,2,3,0.5,7,0.25,0.125,0,0,-1\n");
    CHECK(contents(scratch / "p.xyz") == "1 2 3\n");
    CHECK(PointTable(scratch / "p.ply").numbers({"radius", "face", "u", "v", "nx", "ny", "nz"}) ==
          std::vector<double>{0.5, 7, 0.25, 0.125, 0, 0, -1});
}

}  // namespace dartfield::io::test
