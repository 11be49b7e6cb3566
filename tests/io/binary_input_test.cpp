// Other programs' .npy, .ply and .rps files, whole and damaged.
#include <algorithm>
#include <bit>
#include <limits>
#include <random>

#include "tests/io/packed.hpp"
#include "tests/io/scratch.hpp"

namespace dartfield::io::test {
namespace {

const std::string two_vertices = "element vertex 2\nproperty float x\nproperty float y\n";

/// Holds the point (1.5, -2, 3), with other properties and elements on every side.
const std::string busy_elements =
    "comment from a scanner\nobj_info 1\n"
    "element camera 1\nproperty float x\nproperty float y\n"
    "element vertex 1\nproperty uchar red\nproperty double y\nproperty list uint8 int32 seen\n"
    "property float32 x\nproperty short z\n"
    "element face 1\nproperty list ushort int vertex_indices\n";

std::string busy_ply(std::endian order) {
    return ply(order == std::endian::big ? "binary_big_endian" : "binary_little_endian",
               busy_elements,
               packed<float>({9, 9}, order) + "\n" + packed<double>({-2}, order) + "\x02" +
                   packed<int>({9, 9}, order) + packed<float>({1.5}, order) +
                   packed<short>({3, 1}, order) + packed<int>({0}, order));
}

const std::string busy_ascii_ply =
    ply("ascii", busy_elements, "9 9\r\n\r\n10 -2 2 9 9 1.5 3 \r\n1 0");

}  // namespace

TEST_CASE(".npy is read in every number type, order and version", "[io]") {
    constexpr auto big = std::endian::big;
    const std::string bytes =
        GENERATE_COPY(npy("<f8", "2, 2", packed<double>({1, -2, 3, 4})),
                      npy(">f4", "2, 2", packed<float>({1, -2, 3, 4}, big)),
                      npy("|i1", "2, 2", packed<std::int8_t>({1, -2, 3, 4})),
                      npy(">i2", "2,2", packed<short>({1, -2, 3, 4}, big)),
                      npy("<i8", "2, 2", packed<std::int64_t>({1, 3, -2, 4}), "True"),
                      npy("<i4", "2, 2", packed<int>({1, -2, 3, 4}), "False", 2));
    CHECK(read_bytes("p.npy", bytes).xy == PointList{{1, -2}, {3, 4}});
}

TEST_CASE("the third column of a .npy is z", "[io]") {
    const PointCloud cloud =
        read_bytes("p.npy", npy("|u1", "2, 3", "\x01\x02\x03\x04\x05\xFF", "True"));
    CHECK(cloud.xy == PointList{{1, 3}, {2, 4}});
    CHECK(cloud.z == std::vector{5.0, 255.0});
}

TEST_CASE("a bad .npy or .rps is refused with the cause", "[io]") {
    const std::string four = packed<float>({1, 2, 3, 4});
    const std::string infinite = packed<float>({1, 2, 3, std::numeric_limits<float>::infinity()});
    check_refusals("p.npy",
                   {
                       {"x,y\n1,2\n", "not a NumPy array"},
                       {npy("<f4", "2, 2", four, "False", 9), "version 9"},
                       {npy("<c8", "1, 2", four), "the dtype is \"<c8\""},
                       {npy("<f4", "4,", four), "the shape is \"(4,)\""},
                       {npy("<f4", "1, 4", four), "N x 2 or N x 3"},
                       {npy("<f4", "2, 2", four, "1"), "fortran_order"},
                       {npy("<f4", "1, 2", four), "more data follows"},
                       {npy("<f4", "2305843009213693954, 2", four), "cut short, with 2 of"},
                       {npy("<f4", "2, 2", infinite), "index 1 holds inf"},
                   });
    check_refusals("p.rps", {{four.substr(4), "cut short"}, {infinite, "index 1 holds inf"}});
}

TEST_CASE("PLY gives its vertices and skips the rest", "[io]") {
    for (const auto& bytes :
         {busy_ascii_ply, busy_ply(std::endian::little), busy_ply(std::endian::big)}) {
        const PointCloud cloud = read_bytes("p.ply", bytes);
        CHECK(cloud.xy == PointList{{1.5, -2}});
        CHECK(cloud.z == std::vector{3.0});
        CHECK_FALSE(cloud.float32);
    }
}

TEST_CASE("a bad PLY is refused with the cause", "[io]") {
    const std::string huge =
        "element vertex 999999999999999999\nproperty float x\nproperty float y\n";
    const std::string face = "element face 1\nproperty list char int v\n";
    check_refusals(
        "p.ply",
        {
            {"solid cube\n", "not a PLY file"},
            {ply("binary", two_vertices, ""), "line 2: \"format binary 1.0\""},
            {ply("ascii", "property float x\n", ""), "line 3"},
            {ply("ascii", "element vertex -1\n", ""), "line 3"},
            {ply("ascii", "element vertex 0\nproperty real x\n", ""), "line 4"},
            {ply("ascii", "element vertex 1\nproperty float x\n", "1\n"), "properties x and y"},
            {ply("ascii", two_vertices + two_vertices, "1 2\n3 4\n1 2\n3 4\n"),
             "two vertex elements"},
            {ply("ascii", two_vertices, "1 2\n3 nan\n"), "line 8: \"nan\" is not a finite number"},
            {ply("ascii", two_vertices, "1\n2 3 4\n"), "line 7: the row has fewer"},
            {ply("ascii", two_vertices, "1 2 3\n4\n"), "line 7: the row has more"},
            {ply("ascii", two_vertices, "1 2\n"), "cut short"},
            {ply("ascii", two_vertices, "1 2\n3 4\n5 6\n"), "more data follows"},
            {ply("ascii", huge, "1 2\n"), "cut short"},
            {ply("binary_little_endian", huge, packed<float>({1, 2})), "cut short"},
            {ply("binary_little_endian", two_vertices + face, packed<float>({1, 2, 3, 4}) + "\xFF"),
             "claims -1 items"},
        });
}

TEST_CASE("a file with a header is refused wherever it is cut", "[io]") {
    const auto check_every_cut = [](std::string_view name, std::string_view bytes) {
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            CAPTURE(name, size);
            CHECK_THROWS_AS(read_bytes(name, bytes.substr(0, size)), InvalidRequest);
        }
    };
    check_every_cut("p.npy", npy("<f8", "2, 2", packed<double>({1, 2, 3, 4})));
    check_every_cut("p.ply", busy_ply(std::endian::big));
    check_every_cut("p.ply", busy_ascii_ply);
}

TEST_CASE("a file with random bytes changed is read or refused, and nothing worse", "[io]") {
    const std::vector<std::pair<std::string, std::string>> samples{
        {"p.npy", npy("<f4", "2, 2", packed<float>({1, 2, 3, 4}))},
        {"p.ply", busy_ply(std::endian::little)},
        {"p.ply", busy_ascii_ply},
        {"p.csv", "# y x\nPlot\nid;\"x\";y\n-;m;m\n1;0,5;2\n"},
        {"p.xyz", "Plot\n2\n1 2 3\n4 5 6\n"}};
    constexpr std::string_view telling = "\n\r\t ,;\"'#()-09e\xFF";
    const Scratch scratch;
    std::mt19937 random(1);
    for (int trial = 0; trial < 3000; ++trial) {
        auto [name, bytes] = samples[trial % samples.size()];
        for (int change = 0; change <= trial % 3; ++change) {
            bytes[random() % bytes.size()] = telling[random() % telling.size()];
        }
        CAPTURE(bytes);
        try {
            const PointCloud cloud = read_points(scratch.file(name, bytes));
            CHECK((cloud.z.empty() || cloud.z.size() == cloud.xy.size()));
        } catch (const InvalidRequest& error) {
            CHECK_THAT(error.what(), ContainsSubstring(name));
        }
    }
}

TEST_CASE("a missing file or a folder is refused by its name", "[io]") {
    const Scratch scratch;
    std::filesystem::create_directory(scratch / "folder.npy");
    for (const char* name : {"missing.npy", "folder.npy"}) {
        CHECK_THAT(refusal([&] { return read_points(scratch / name); }), ContainsSubstring(name));
    }
}

}  // namespace dartfield::io::test
