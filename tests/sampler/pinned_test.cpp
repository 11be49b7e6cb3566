// Hashes of a few outputs. Every backend and machine must give these, so a run without a GPU and a
// run with one vouch for the same pattern. A change here needs a new pattern version.
#include "tests/sampler/subject.hpp"

namespace dartfield::test {
namespace {

/// FNV-1a, over the bytes as they lie in memory.
template <Coordinate Real>
std::uint64_t hash_of(const Box2& box, const Options& options) {
    const Points<Real> points = sample<Real>(box, on_subject(options));
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const std::byte byte : std::as_bytes(std::span(points))) {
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

}  // namespace dartfield::test
