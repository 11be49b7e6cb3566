// Reading maps, polygons, meshes and tables of distances, through C.
#include <cstring>

#include "tests/c/space.hpp"
#include "tests/io/scratch.hpp"

namespace dartfield::test {
namespace {

using io::test::Scratch;

constexpr std::string_view grey_image = "P2 3 2 255\n10 60 110\n160 210 255\n";

void check_same_texels(const dartfield_map& map, const Map& expected) {
    REQUIRE(std::array{map.width, map.height, map.layers} ==
            std::array{expected.width, expected.height, expected.layers});
    REQUIRE(static_cast<Texel>(map.texel) == expected.texel);
    CHECK(map.is_top_first == expected.is_top_first);
    CHECK(std::memcmp(map.data, expected.data,
                      bytes_of(expected.texel) * map.width * map.height * map.layers) == 0);
}

}  // namespace

TEST_CASE("a map is read as C++ reads it, for each use") {
    const auto use =
        GENERATE(io::MapUse::density, io::MapUse::spacing, io::MapUse::mask, io::MapUse::picture);
    const Scratch scratch;
    const auto path = scratch.file("map.pgm", grey_image);
    const io::Image expected = io::read_map(path, use);

    dartfield_image* image = nullptr;
    dartfield_image_view view{};
    require_ok(
        dartfield_read_map(path.c_str(), static_cast<dartfield_map_use>(use), &image, &view));
    const Owner<dartfield_image> owner(image, dartfield_image_destroy);
    check_same_texels(view.map, expected.map());
    CHECK(view.alpha_map.data == nullptr);
    CHECK(c_result({.radius = 0.05, .density = &view.map}) ==
          cpp_result({.radius = 0.05, .density = expected.map()}));
}

TEST_CASE("a volume is read with its slices as layers") {
    using namespace std::string_literals;
    const std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3, 2)}\n";
    const std::string npy =
        "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header +
        std::string(reinterpret_cast<const char*>(shades.data()), sizeof shades);
    const Scratch scratch;
    dartfield_image* image = nullptr;
    dartfield_image_view view{};
    require_ok(dartfield_read_volume(scratch.file("v.npy", npy).c_str(), DARTFIELD_MAP_USE_DENSITY,
                                     &image, &view));
    const Owner<dartfield_image> owner(image, dartfield_image_destroy);
    check_same_texels(view.map, cpp_volume);
}

TEST_CASE("a mesh and its density are read, ready to sample") {
    const Scratch scratch;
    const auto path = scratch.file(
        "wedge.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    dartfield_triangle_mesh* mesh = nullptr;
    dartfield_mesh view{};
    require_ok(dartfield_read_mesh(path.c_str(), &mesh, &view));
    const Owner<dartfield_triangle_mesh> owner(mesh, dartfield_triangle_mesh_destroy);
    std::vector<float> density(view.vertices.count);
    const auto values = scratch.file("density.txt", "1\n0.3\n0.6\n0.8\n");
    CHECK(dartfield_read_vertex_density(values.c_str(), 3, density.data()) ==
          DARTFIELD_INVALID_REQUEST);
    require_ok(dartfield_read_vertex_density(values.c_str(), density.size(), density.data()));

    dartfield_domain surface = c_surface;
    surface.mesh = &view;
    surface.density = density.data();
    CHECK(c_result_3d(surface, {.radius = 0.3}) == cpp_result_3d(cpp_surface, {.radius = 0.3}));
}

TEST_CASE("a picture that is not opaque has an alpha map") {
    // A PNG of two grey pixels, with alphas of 64 and 255.
    using namespace std::string_view_literals;
    constexpr auto png =
        "\211PNG\r\n\32\n"
        "\0\0\0\15IHDR\0\0\0\2\0\0\0\1\10\4\0\0\0\136\53\267\1"
        "\0\0\0\15IDAT\170\234\143\110\161\70\361\37\0\4\344\2\154\131\114\47\104"
        "\0\0\0\0IEND\256\102\140\202"sv;
    const Scratch scratch;
    dartfield_image* image = nullptr;
    dartfield_image_view view{};
    require_ok(dartfield_read_map(scratch.file("a.png", png).c_str(), DARTFIELD_MAP_USE_PICTURE,
                                  &image, &view));
    const Owner<dartfield_image> owner(image, dartfield_image_destroy);
    constexpr std::array<std::uint8_t, 2> alpha{64, 255};
    check_same_texels(
        view.alpha_map,
        {.data = alpha.data(), .width = 2, .height = 1, .texel = Texel::u8, .is_top_first = true});
}

TEST_CASE("several files are the layers of one map") {
    const Scratch scratch;
    const std::array paths{scratch.file("a.pgm", grey_image),
                           scratch.file("b.pgm", "P2 3 2 9\n1 2 3\n4 5 6\n")};
    const io::Image expected = io::read_map_layers(paths, io::MapUse::density);

    std::array names{paths[0].c_str(), paths[1].c_str()};
    dartfield_image* image = nullptr;
    dartfield_image_view view{};
    const auto read = [&] {
        return dartfield_read_map_layers(names.data(), names.size(), DARTFIELD_MAP_USE_DENSITY,
                                         &image, &view);
    };
    require_ok(read());
    const Owner<dartfield_image> owner(image, dartfield_image_destroy);
    check_same_texels(view.map, expected.map());

    names[1] = nullptr;
    CHECK_THAT(refusal(read()), ContainsSubstring("`path` is NULL"));
    CHECK(image == nullptr);
}

TEST_CASE("a polygon that is read gives the points of C++") {
    const Scratch scratch;
    const auto path = scratch.file("a.geojson", R"({"type": "Polygon", "coordinates": [
        [[0, 0], [1, 0], [0, 1], [0, 0]], [[0.1, 0.1], [0.1, 0.5], [0.5, 0.1], [0.1, 0.1]]]})");
    const io::Polygon expected = io::read_polygon(path);

    dartfield_polygon* polygon = nullptr;
    dartfield_polygon_view view{};
    require_ok(dartfield_read_polygon(path.c_str(), &polygon, &view));
    const Owner<dartfield_polygon> owner(polygon, dartfield_polygon_destroy);
    CHECK(c_result({.radius = 0.03, .polygon = view.rings, .ring_count = view.ring_count}) ==
          cpp_result({.radius = 0.03, .polygon = expected.rings()}));
}

TEST_CASE("a table of distances is read whole") {
    const Scratch scratch;
    dartfield_distances* distances = nullptr;
    dartfield_distances_view view{};
    require_ok(
        dartfield_read_distances(scratch.file("a.txt", "20\n6 2\n").c_str(), &distances, &view));
    const Owner<dartfield_distances> owner(distances, dartfield_distances_destroy);
    CHECK(std::vector(view.class_distances, view.class_distances + view.class_distance_count) ==
          std::vector<double>{20, 6, 6, 2});
}

TEST_CASE("a reader names what is wrong") {
    dartfield_image* image = nullptr;
    dartfield_image_view view{};
    dartfield_polygon* polygon = nullptr;
    dartfield_polygon_view rings{};
    dartfield_distances* distances = nullptr;
    const auto names = [](const std::string& problem, dartfield_status status) {
        CHECK_THAT(refusal(status), ContainsSubstring(problem));
    };
    names("absent.png", dartfield_read_map("absent.png", DARTFIELD_MAP_USE_MASK, &image, &view));
    names("the use is 4", dartfield_read_map("absent.png", 4, &image, &view));
    names("`paths` is NULL",
          dartfield_read_map_layers(nullptr, 1, DARTFIELD_MAP_USE_MASK, &image, &view));
    names("`path` is NULL", dartfield_read_polygon(nullptr, &polygon, &rings));
    names("`view` is NULL", dartfield_read_distances("absent.txt", &distances, nullptr));
}

}  // namespace dartfield::test
