// Hashes of a few outputs. Every backend and machine must give these, so a run without a GPU and a
// run with one vouch for the same pattern. A change here needs a new pattern version.
#include "tests/sampler/space.hpp"
#include "tests/sampler/truth.hpp"

namespace dartfield::test {
namespace {

/// FNV-1a, over the bytes as they lie in memory.
template <Coordinate Real, typename Domain = Box2>
std::uint64_t hash_of(const Domain& domain, const Options& options) {
    const auto points = sample<Real>(domain, on_subject(options));
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const auto bytes : {std::as_bytes(std::span(points)), std::as_bytes(points.radii()),
                             std::as_bytes(points.uv()), std::as_bytes(points.normals())}) {
        for (const std::byte byte : bytes)
            hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001b3;
    }
    return hash;
}

}  // namespace

TEST_CASE("the pattern is pinned") {
    using enum Boundary;
    STATIC_REQUIRE(pattern_version == 1);
    const Box2 odd{{-3.7, 11.1}, {2.9, 13.3}};
    CHECK(hash_of<double>({}, {.radius = 0.002}) == 0x66aedb4fe8a722da);
    CHECK(hash_of<float>(odd, {.radius = 0.01, .seed = UINT64_MAX}) == 0xa88e1bb1e852f877);
    CHECK(hash_of<double>(odd, {.radius = 0.01, .boundary = periodic, .seed = 1}) ==
          0x87ded4cc23338c69);
    CHECK(hash_of<float>(odd, {.radius = 0.7, .boundary = periodic, .seed = 2}) ==
          0x10f6ce33bea94cee);
    CHECK(hash_of<double>({{1e9, -1e9}, {1e9 + 7000, 9 - 1e9}}, {.radius = 1, .boundary = open}) ==
          0xc9fc1ae3683d6241);
    CHECK(hash_of<float>(odd, {.radius = 0.02, .boundary = open, .seed = 3}) == 0xb14731ecef19e131);
    CHECK(hash_of<double>(odd, {.count = 50'000, .seed = 4}) == 0xc0baa036c5fd49bb);
    CHECK(hash_of<float>({}, {.count = 100, .boundary = periodic, .seed = 5}) ==
          0x63975e892e310e81);
}

TEST_CASE("the patterns of regions, maps, classes and the progressive order are pinned") {
    using enum Boundary;
    const Box2 odd{{-3.7, 11.1}, {2.9, 13.3}};
    const Picture coarse =
        Picture::of(7, 5, [](int x, int y) { return (x * x + 3 * y) % 11 / 10.0; });
    const Picture fine =
        Picture::of(900, 300, [](int x, int y) { return (x * x / 50 + y * y / 9) % 101 / 100.0; });
    const Picture radii =
        Picture::of(9, 2, [](int x, int y) { return 1 + (x * x + y) % 7 * (y * 9 + 1); });
    Shape shape;
    shape.add({{-3, 11}, {3, 12}, {0, 14}});
    shape.add_box({{-0.5, 12}, {0.5, 12.5}}, true);
    const std::span<const Ring> polygon = shape.rings();
    const std::vector<Point2<double>> fixed{{0, 11.7}, {-3.7, 12}, {1, 12.5}};
    CHECK(hash_of<float>(
              odd, {.radius = 0.02, .polygon = polygon, .mask = coarse.map(), .fixed = fixed}) ==
          0x7a2ee7aa34560d3b);
    CHECK(
        hash_of<double>(odd, {.count = 3000, .polygon = polygon, .progressive = true, .seed = 1}) ==
        0x3afcf56216d88ce7);
    CHECK(hash_of<double>(odd, {.classes = {{0.3, 20}, {0.1}, {0.03}}, .boundary = periodic}) ==
          0x6e6f73eed60a7af8);
    CHECK(hash_of<float>(odd, {.radius = 0.02, .boundary = periodic, .density = coarse.map()}) ==
          0x63a3313e32164d61);
    CHECK(
        hash_of<double>(odd, {.radius = 0.04, .density = fine.map(), .fixed = fixed, .seed = 2}) ==
        0xbbf5299e270daec0);
    CHECK(hash_of<double>(odd, {.radius = 0.01, .spacing = radii.map(), .progressive = true}) ==
          0x8795ae5f46aab78d);
    CHECK(hash_of<float>(
              odd,
              {.count = 5000, .polygon = polygon, .density = coarse.map(), .progressive = true}) ==
          0xe64e59dfb2553adc);
}

TEST_CASE("the patterns in space are pinned") {
    using enum Boundary;
    const Box3 odd{{-3.7, 11.1, 0.2}, {2.9, 13.3, 1.9}};
    const Volume map({7, 5, 3},
                     [](int x, int y, int z) { return (x * x + 3 * y + z) % 11 / 10.0; });
    const Places fixed{{0, 11.7, 1}, {-3.7, 12, 0}, {0.7, 0, 0.3}};
    const Soup soup = ring(14, 6);
    const std::vector<float> shades = at_vertices(soup, [](Place at) { return std::abs(at[0]); });
    CHECK(hash_of<double>(Box3{}, {.radius = 0.05}) == 0xb568a4859e78723c);
    CHECK(hash_of<float>(odd, {.count = 2000, .boundary = periodic, .seed = 1}) ==
          0x2b1103fb1559b80b);
    CHECK(hash_of<float>(odd, {.radius = 0.5, .boundary = open, .seed = 2}) == 0xda005a9046c7b7dd);
    CHECK(hash_of<double>(odd, {.radius = 0.15, .density = map.map(), .fixed_3d = fixed}) ==
          0x4c92f9634c4c3f9d);
    CHECK(hash_of<double>(Solid{soup.mesh(), 0.05}, {.count = 500, .progressive = true}) ==
          0xc1ab5e45060b438e);
    CHECK(hash_of<float>(Surface{soup.mesh(), nullptr, true}, {.radius = 0.05}) ==
          0x862806d98cbf668f);
    CHECK(hash_of<double>(Surface{soup.mesh(), shades.data()},
                          {.count = 3000, .fixed_3d = fixed}) == 0x6801ab1584882705);
}

}  // namespace dartfield::test
