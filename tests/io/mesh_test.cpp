// Other programs' meshes, whole and damaged, and the densities of their vertices.
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include "tests/io/packed.hpp"
#include "tests/io/scratch.hpp"

namespace dartfield::io::test {
namespace {

using Vertices = std::vector<Point3<double>>;
using Triangles = std::vector<Triangle>;

TriangleMesh mesh_of(std::string_view name, std::string_view bytes) {
    return read_mesh(Scratch().file(name, bytes));
}

void check_mesh_refusals(const std::string& name, const std::vector<BadFile>& files) {
    check_refusals(name, read_mesh, files);
}

/// Twice the triangle's area, along its normal.
Point3<double> cross(const TriangleMesh& mesh, const Triangle& triangle) {
    const auto side = [&](int corner, int axis) {
        return mesh.vertices[triangle[corner]][axis % 3] - mesh.vertices[triangle[0]][axis % 3];
    };
    Point3<double> normal{};
    for (int k = 0; k < 3; ++k) {
        normal[k] = side(1, k + 1) * side(2, k + 2) - side(1, k + 2) * side(2, k + 1);
    }
    return normal;
}

double area(const TriangleMesh& mesh) {
    double sum = 0;
    for (const Triangle& triangle : mesh.triangles) {
        const auto [x, y, z] = cross(mesh, triangle);
        sum += std::hypot(x, y, z) / 2;
    }
    return sum;
}

/// One face in the plane x = 7, from its corner `start` on.
TriangleMesh face_of(const PointList& outline, std::size_t start = 0) {
    std::ostringstream text;
    text.precision(17);
    for (const auto [y, z] : outline) text << "v 7 " << y << ' ' << z << '\n';
    text << 'f';
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        text << ' ' << (start + corner) % outline.size() + 1;
    }
    return mesh_of("face.obj", text.str());
}

/// Triangles that all wind as the outline does, and add up to its area, tile it.
void check_tiling(const PointList& outline, std::size_t start) {
    double signed_area = 0;
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        const auto [a, b] = std::pair(outline[corner], outline[(corner + 1) % outline.size()]);
        signed_area += (a[0] * b[1] - a[1] * b[0]) / 2;
    }
    const TriangleMesh mesh = face_of(outline, start);
    CHECK(mesh.triangles.size() == outline.size() - 2);
    CHECK(std::abs(area(mesh) - std::abs(signed_area)) < 1e-9 * std::abs(signed_area));
    CHECK(std::ranges::all_of(mesh.triangles, [&](const Triangle& triangle) {
        return cross(mesh, triangle)[0] * signed_area >= 0;
    }));
}

const Vertices square{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0.5}};
const Triangles halves{{0, 1, 2}, {0, 2, 3}};
const std::vector<float> square_floats{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0.5};
const std::string square_rows = "0 0 0\n1 0 0\n1 1 0\n0 1 0.5\n";
const std::string square_obj = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0.5\n";
const std::string square_elements =
    "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
    "element face 1\nproperty uchar flag\nproperty list uchar int vertex_indices\n";

std::string binary_ply(std::endian order, const std::vector<int>& corners = {0, 1, 2, 3}) {
    return ply(order == std::endian::big ? "binary_big_endian" : "binary_little_endian",
               square_elements, packed(square_floats, order) + "\x09\x04" + packed(corners, order));
}

std::string binary_stl(std::uint32_t count, float last = 0) {
    return "solid, says the title" + std::string(59, ' ') + packed<std::uint32_t>({count}) +
           packed<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, last}) + "ab";
}

const std::string text_stl =
    "SOLID a\r\n facet normal 0 0 1\n outer loop\n vertex 0 0 0\n VERTEX 1 0 0\n vertex 1e0 +1 0\n"
    " endloop\n endfacet\nendsolid";

/// Its buffer holds the square, then `indices` as bytes. Accessors 0 and 1 show them.
std::string glb(const std::string& members,
                const std::string& indices = std::string("\0\1\2\0\2\3", 6),
                const std::string& more_of_positions = "") {
    std::string json =
        R"({"buffers":[{}],"bufferViews":[{"buffer":0,"byteLength":48},)"
        R"({"buffer":0,"byteOffset":48,"byteLength":)" +
        std::to_string(indices.size()) +
        R"(}],"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":4)" +
        more_of_positions + R"(},{"bufferView":1,"componentType":5121,"type":"SCALAR","count":)" +
        std::to_string(indices.size()) + "}]," + members + "}";
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto size = [](std::size_t bytes) { return packed<std::size_t>({bytes}).substr(0, 4); };
    const std::string data = packed(square_floats) + indices;
    const std::string chunks =
        size(json.size()) + "JSON" + json + size(data.size()) + std::string("BIN\0", 4) + data;
    return "glTF" + size(2) + size(12 + chunks.size()) + chunks;
}

std::string one_mesh(const std::string& more = R"(,"indices":1)") {
    return R"("meshes":[{"primitives":[{"attributes":{"POSITION":0})" + more + "}]}]";
}

using Samples = std::vector<std::pair<std::string, std::string>>;

/// The square, in each format that can share vertices.
Samples squares() {
    return {
        {"m.OBJ", "\xEF\xBB\xBF# c:\\\r\nf 1/1 2//2 \\\n 3/3/3 4 # quad\rvt 0 0\n" + square_obj},
        {"m.obj", square_obj + "g a\nl 1 2\nf -4 -3 -2\nf\t1 -2 4"},
        {"m.off", "# a\nCOFF\n\n4 1 0\n" + square_rows + "4 0 1 2 3 255 0 0"},
        {"m.off", "OFF4 2 0\n" + square_rows + "3 0 1 2\n3 0 2 3"},
        {"m.ply", ply("ascii", square_elements, square_rows + "9 4 0 1 2 3")},
        {"m.ply", binary_ply(std::endian::little)},
        {"m.ply", binary_ply(std::endian::big)},
        {"m.glb", glb(one_mesh())}};
}

}  // namespace

TEST_CASE("every format gives its vertices and triangles in order", "[io]") {
    for (const auto& [name, bytes] : squares()) {
        CAPTURE(bytes);
        const TriangleMesh mesh = mesh_of(name, bytes);
        CHECK(mesh.vertices == square);
        CHECK(mesh.triangles == halves);
    }
    for (const std::string& bytes : {text_stl, binary_stl(1)}) {
        const TriangleMesh mesh = mesh_of("m.stl", bytes);
        CHECK(mesh.vertices == Vertices(square.begin(), square.end() - 1));
        CHECK(mesh.triangles == Triangles{{0, 1, 2}});
    }
    CHECK(mesh_of("m.obj", "v 500000.001 4500000.002 3\nf 1 1 1").vertices ==
          Vertices{{500000.001, 4500000.002, 3}});
    const std::string strips = "element tristrips 1\nproperty list int int vertex_indices\n";
    CHECK(mesh_of("m.ply",
                  ply("ascii", square_elements + strips, square_rows + "0 0\n8 0 1 3 2 -1 1 2 3"))
              .triangles == Triangles{{0, 1, 3}, {1, 2, 3}, {1, 2, 3}});
}

TEST_CASE("a binary PLY's runs of triangles end at a quad, a bad index or a cut", "[io]") {
    const std::endian order = GENERATE(std::endian::little, std::endian::big);
    const auto file = [&](const std::vector<std::vector<int>>& faces) {
        std::string body = packed(square_floats, order);
        for (const auto& face : faces)
            (body += static_cast<char>(face.size())) += packed(face, order);
        return ply(order == std::endian::big ? "binary_big_endian" : "binary_little_endian",
                   "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
                   "element face 4\nproperty list uchar int vertex_indices\n",
                   body);
    };
    CHECK(mesh_of("m.ply", file({{3, 2, 1}, {0, 1, 2, 3}, {1, 0, 3}, {2, 1, 0}})).triangles ==
          Triangles{{3, 2, 1}, {0, 1, 2}, {0, 2, 3}, {1, 0, 3}, {2, 1, 0}});
    check_mesh_refusals("m.ply", {{file({{0, 1, 2}, {0, 4, 2}, {0, 1, 2}, {0, 1, 2}}), "index 4"},
                                  {file({{0, 1, -1}, {0, 1, 2}, {0, 1, 2}, {0, 1, 2}}), "index -1"},
                                  {file({{0, 1, 2}, {0, 1, 2}}) + '\3', "cut short"}});
}

TEST_CASE("an STL's round-off beside 0 is cleared, and a small size is not", "[io]") {
    CHECK(mesh_of("m.stl", binary_stl(1, -3e-16F)).vertices[2][2] == 0);
    CHECK(mesh_of("m.stl", binary_stl(1, 1e-9F)).vertices[2][2] == 1e-9F);
}

TEST_CASE("a concave face is tiled, from any corner and in either winding", "[io]") {
    PointList outline = GENERATE(
        PointList{{0, 0}, {2, 1}, {4, 0}, {2, 4}},
        PointList{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}, {0, 0}},
        // A hole, and the cut that leads to it.
        PointList{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}},
        PointList{{0, 0},
                  {5, 0},
                  {5, 5},
                  {0, 5},
                  {0, 2},
                  {3, 2},
                  {3, 3},
                  {1, 3},
                  {1, 4},
                  {4, 4},
                  {4, 1},
                  {0, 1}});
    if (GENERATE(false, true)) std::ranges::reverse(outline);
    for (std::size_t start = 0; start < outline.size(); ++start) {
        CAPTURE(outline, start);
        check_tiling(outline, start);
    }
}

TEST_CASE("random stars are tiled", "[io]") {
    std::mt19937 random(1);
    for (const int corners : {5, 6, 7, 9, 12, 20, 50, 200, 3000}) {
        PointList outline;
        for (int corner = 0; corner < corners; ++corner) {
            const double angle = 2 * std::numbers::pi * corner / corners;
            const double reach = std::uniform_real_distribution(0.1, 1.0)(random);
            outline.push_back({reach * std::cos(angle), reach * std::sin(angle)});
        }
        check_tiling(outline, 0);
    }
}

TEST_CASE("a corner in the middle of an edge is in a triangle that has an area", "[io]") {
    const TriangleMesh mesh = face_of({{0, 0}, {1, 0}, {2, 0}, {2, 2}, {0, 2}});
    for (const Triangle& triangle : mesh.triangles) CHECK(cross(mesh, triangle)[0] > 0);
}

TEST_CASE("a GLB's nodes place its meshes, and a mirror keeps them facing out", "[io]") {
    const TriangleMesh mesh =
        mesh_of("m.glb", glb(one_mesh() + R"(,"scene":1,"scenes":[{"nodes":[3]},{"nodes":[0]}],
        "nodes":[{"translation":[10,0,0],"rotation":[0,0,1,1],"scale":[2,3,4],"mesh":0,"children":[2]},
                 {"mesh":0},{"matrix":[-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,1,1],"mesh":0},{"mesh":0}])"));
    CHECK(mesh.vertices == Vertices{{10, 0, 0},
                                    {10, 2, 0},
                                    {7, 2, 0},
                                    {7, 0, 2},
                                    {10, 0, 4},
                                    {10, -2, 4},
                                    {7, -2, 4},
                                    {7, 0, 6}});
    CHECK(mesh.triangles == Triangles{{0, 1, 2}, {0, 2, 3}, {4, 6, 5}, {4, 7, 6}});
}

TEST_CASE("a GLB's strips, fans and sparse accessors are read", "[io]") {
    CHECK(mesh_of("m.glb", glb(one_mesh(R"(,"mode":5)"))).triangles ==
          Triangles{{0, 1, 2}, {1, 3, 2}});
    CHECK(mesh_of("m.glb", glb(one_mesh(R"(,"mode":6)"))).triangles ==
          Triangles{{1, 2, 0}, {2, 3, 0}});
    const std::string sparse =
        R"(,"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},
                                             "values":{"bufferView":0,"byteOffset":36}})";
    CHECK(mesh_of("m.glb", glb(one_mesh(), "\1\2\3", sparse)).vertices ==
          Vertices{square[0], square[3], square[2], square[3]});
}

TEST_CASE("a bad mesh is refused with the cause", "[io]") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    check_mesh_refusals("m.obj",
                        {{"", "empty"},
                         {square_obj, "4 vertices and no face"},
                         {"v 0 nan 0\n", "line 1: \"nan\" is not a finite number"},
                         {square_obj + "v 0 1", "line 5: the vertex lacks"},
                         {square_obj + "f 1 2 5\nf 1 2 3", "line 5: a face has the index 5"},
                         {square_obj + "f 0 1 2", "index 0, which is out of range"},
                         {square_obj + "f 1 2 -5", "index -5"},
                         {square_obj + "f 1 2 4294967297", "out of range"},
                         {square_obj + "f 1 2 x", "\"x\" is not the index"},
                         {square_obj + "f 1 2", "line 5: the face has under three"}});
    check_mesh_refusals(
        "m.off", {{"ply\n", "not an OFF file"},
                  {"4OFF\n4 1 0\n", "only 3D"},
                  {"OFF\n99999999999 1 0\n" + square_rows, "cut short"},
                  {"OFF\n4 1 0\n" + square_rows + "3 0 1 4", "line 7: a face has the index 4"},
                  {"OFF\n4 1 0\n" + square_rows + "3 0 1 2\n3 0 2 3", "more data follows"}});
    check_mesh_refusals(
        "m.ply",
        {{binary_ply(std::endian::big, {0, 1, 2, -1}), "index -1"},
         {ply("ascii", square_elements, square_rows + "0 3 0 1 1.5"),
          "line 15: a face has the index 1.5"},
         {ply("binary_big_endian",
              square_elements + "element face 99999999999\nproperty list uchar int vertex_index\n",
              packed(square_floats) + std::string(99, '\0')),
          "cut short"}});
    check_mesh_refusals(
        "m.stl", {{binary_stl(0xffff'ffff), "cut short, with 1 of its 4294967295"},
                  {binary_stl(0), "more data follows"},
                  {binary_stl(1, nan), "index 2 holds nan"},
                  {"solid\nvertex 0 0 0\nendloop\nendsolid", "line 3: a facet needs three"}});
    check_mesh_refusals(
        "m.glb",
        {{"{}", "not a GLB file"},
         {glb(one_mesh(), "\1\2\4"), "index 4"},
         {glb(one_mesh(), "\1\2"), "part of a triangle"},
         {glb(one_mesh(R"(,"mode":1)")), "no face"},
         {glb(one_mesh(R"(,"indices":7)")), "not valid glTF"},
         {glb(one_mesh(), "\1\2\3", R"(,"count":5)"), "cut short"},
         {glb(one_mesh(), "\1\2\3", R"(,"count":99999999999)"), "cut short"},
         {glb(one_mesh() + R"(,"scenes":[{"nodes":[0]}],"nodes":[{"children":[0]}])"), "tree"},
         {glb(one_mesh() + R"(,"extensionsRequired":["KHR_draco_mesh_compression"])"), "draco"}});
    check_mesh_refusals("m.fbx", {{"x", ".obj, .ply, .stl, .off, .glb"}});
}

TEST_CASE("a mesh that counts its contents is refused wherever it is cut", "[io]") {
    Samples samples = squares();
    samples.erase(samples.begin(), samples.begin() + 3);
    samples.insert(samples.end(), {{"m.stl", text_stl}, {"m.stl", binary_stl(1)}});
    const Scratch scratch;
    for (const auto& [name, bytes] : samples) {
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            CAPTURE(name, size);
            CHECK_THROWS_AS(read_mesh(scratch.file(name, bytes.substr(0, size))), InvalidRequest);
        }
    }
}

TEST_CASE("a mesh with random bytes changed is sound or refused", "[io]") {
    Samples samples = squares();
    samples.insert(samples.end(), {{"m.stl", text_stl}, {"m.stl", binary_stl(1)}});
    constexpr std::string_view telling = "\n \\/#-0123459e\xFF";
    const Scratch scratch;
    std::mt19937 random(1);
    for (std::size_t trial = 0; trial < 3000; ++trial) {
        auto [name, bytes] = samples[trial % samples.size()];
        bytes[random() % bytes.size()] = telling[random() % telling.size()];
        CAPTURE(bytes);
        try {
            const TriangleMesh mesh = read_mesh(scratch.file(name, bytes));
            for (const Triangle& triangle : mesh.triangles) {
                CHECK(std::ranges::max(triangle) < mesh.vertices.size());
            }
        } catch (const InvalidRequest& error) {
            CHECK_THAT(error.what(), ContainsSubstring(name));
        }
    }
}

TEST_CASE("a density for each vertex comes from an array, text or a PLY file", "[io]") {
    const auto read = [](const std::filesystem::path& path) {
        return read_vertex_density(path, 2);
    };
    const std::string bytes = GENERATE(
        npy("<f8", "2,", packed<double>({0.2, 1})), npy("|u1", "2, 1", "\x33\xFF"),
        std::string("Vertex density\r\n# a\r\n0,2;\r\n\r\n\"1\""),
        ply("ascii",
            "element vertex 2\nproperty float x\nproperty float y\nproperty float Quality\n",
            "0 0 .2\n0 0 1"));
    CHECK(read(Scratch().file("d", bytes)) == std::vector{0.2F, 1.0F});
    check_refusals("d", read,
                   {{"0\n0\n0\n", "3 values, and the mesh has 2 vertices"},
                    {"0\n1.5\n", "line 2: the density of vertex 1 is 1.5"},
                    {"0\n0 1\n", "line 2"},
                    {npy("<f4", "2,", packed<float>({0, -1})), "[1] is -1"},
                    {npy("|u1", "2, 2", "abcd"), "1-D array"},
                    {binary_ply(std::endian::big), "density or quality"}});
}

TEST_CASE("a volume's slices are its layers, whatever its sides", "[io]") {
    const Scratch scratch;
    const Image volume = read_volume(
        scratch.file("v.npy", npy("|u1", "300, 5, 2", std::string(3000, 'a'))), MapUse::density);
    CHECK(std::array{volume.width, volume.height, volume.layers} == std::array{2, 5, 300});
    check_refusals("v.npy", [](const auto& path) { return read_volume(path, MapUse::mask); },
                   {{npy("|u1", "2, 2", "abcd"), "[z, y, x]"},
                    {"P5 1 1 255 a", "[z, y, x]"},
                    {npy("|u1", "9999, 9999, 9999", "a"), "cut short"}});
}

}  // namespace dartfield::io::test
