// Maps, polygons, fixed points, classes and order give C the points and the columns of C++.
#include "tests/c/results.hpp"

namespace dartfield::test {
namespace {

constexpr std::array<Point2<double>, 4> outline{{{0.1, 0}, {1, 0.2}, {0.8, 0.9}, {-0.1, 0.7}}};
constexpr std::array<Point2<double>, 3> hole{{{0.3, 0.3}, {0.7, 0.3}, {0.5, 0.6}}};
constexpr std::array<Ring, 2> cpp_rings{{{outline}, {hole, true}}};
constexpr std::array<dartfield_ring, 2> c_rings{
    {{outline[0].data(), outline.size()}, {hole[0].data(), hole.size(), true}}};

constexpr std::array<std::uint8_t, 4> allowed{1, 0, 255, 9};
constexpr Map cpp_mask{.data = allowed.data(), .width = 2, .height = 2, .texel = Texel::u8};
constexpr dartfield_map c_mask{
    .data = allowed.data(), .width = 2, .height = 2, .texel = DARTFIELD_TEXEL_U8};

constexpr std::array<double, 4> distances{0.1, 0.02, 0.02, 0.03};

}  // namespace

TEMPLATE_TEST_CASE("each option gives the bytes of C++", "", double, float) {
    const auto [name, c_options,
                cpp_options] = GENERATE(table<std::string, dartfield_options, Options>({
        {"mask", {.radius = 0.03, .mask = &c_mask}, {.radius = 0.03, .mask = cpp_mask}},
        {"density",
         {.radius = 0.03, .density = &c_shades},
         {.radius = 0.03, .density = cpp_shades}},
        {"spacing", {.radius = 0.1, .spacing = &c_shades}, {.radius = 0.1, .spacing = cpp_shades}},
        {"spacing alone", {.spacing = &c_shades}, {.spacing = cpp_shades}},
        {"polygon",
         {.count = 300, .polygon = c_rings.data(), .ring_count = 2},
         {.count = 300, .polygon = cpp_rings}},
        {"fixed",
         {.radius = 0.03, .fixed = hole[0].data(), .fixed_count = 3},
         {.radius = 0.03, .fixed = hole}},
        {"progressive",
         {.radius = 0.03, .progressive = true},
         {.radius = 0.03, .progressive = true}},
        {"classes", {.classes = c_classes.data(), .class_count = 2}, {.classes = cpp_classes()}},
        {"a mixture, with distances",
         {.seed = 5,
          .boundary = DARTFIELD_BOUNDARY_PERIODIC,
          .classes = c_classes.data(),
          .class_count = 2,
          .class_distances = distances.data(),
          .class_distance_count = 4,
          .polygon = c_rings.data(),
          .ring_count = 2,
          .mask = &c_mask,
          .density = &c_shades,
          .fixed = hole[0].data(),
          .fixed_count = 3,
          .progressive = true},
         {.classes = cpp_classes(),
          .class_distances = {distances.begin(), distances.end()},
          .boundary = Boundary::periodic,
          .polygon = cpp_rings,
          .mask = cpp_mask,
          .density = cpp_shades,
          .fixed = hole,
          .progressive = true,
          .seed = 5}},
    }));
    CAPTURE(name);
    CHECK(c_result<TestType>(c_options) == cpp_result<TestType>(cpp_options));
}

TEST_CASE("a map's layers, steps and row order reach C++") {
    const auto c_map = interleaved<dartfield_map>({.data = shades.data(), .is_top_first = true});
    const auto cpp_map = interleaved<Map>({.data = shades.data(), .is_top_first = true});
    CHECK(c_result({.classes = c_classes.data(), .class_count = 2, .density = &c_map}) ==
          cpp_result({.classes = cpp_classes(), .density = cpp_map}));
}

TEMPLATE_TEST_CASE("the caller's columns are filled, and never overrun", "", double, float) {
    const auto expected = cpp_result<TestType>({.classes = cpp_classes()});
    const size_t count = expected.points.size();
    Result<TestType> out{std::vector<Point2<TestType>>(count), std::vector<TestType>(count),
                         std::vector<std::uint8_t>(count)};
    const dartfield_options options{
        .dtype = dtype_of<TestType>, .classes = c_classes.data(), .class_count = 2};
    dartfield_columns columns{out.radii.data(), count * sizeof(TestType), out.classes.data(),
                              count};
    const auto sample_into = [&] {
        dartfield_summary summary{};
        return dartfield_sample_columns_into(new_sampler().get(), &unit_square, &options,
                                             out.points.data(), std::span(out.points).size_bytes(),
                                             &columns, &summary);
    };

    SECTION("both") {
        require_ok(sample_into());
        CHECK(out == expected);
    }
    SECTION("one left out") {
        columns = {.classes = out.classes.data(), .classes_bytes = count};
        require_ok(sample_into());
        CHECK(out.classes == expected.classes);
    }
    SECTION("one too short") {
        --(GENERATE(false, true) ? columns.radii_bytes : columns.classes_bytes);
        CHECK_THAT(refusal(sample_into()),
                   ContainsSubstring("room for " + std::to_string(count - 1)));
        CHECK(out.radii.back() == 0);
        CHECK(out.classes.back() == 0);
    }
    SECTION("a reserved word set") {
        columns.reserved[0] = 1;
        CHECK_THAT(refusal(sample_into()), ContainsSubstring("`columns` has a reserved word"));
    }
}

TEST_CASE("the bound on a count sees the polygon and the classes") {
    const dartfield_options options{
        .classes = c_classes.data(), .class_count = 2, .polygon = c_rings.data(), .ring_count = 2};
    uint64_t bound = 0;
    require_ok(dartfield_count_bound(&unit_square, &options, &bound));
    CHECK(bound == count_bound({}, {.classes = cpp_classes(), .polygon = cpp_rings}));
}

TEST_CASE("a polygon's bounds are a domain") {
    dartfield_domain domain{.shape = 9, .low = {9, 9, 9}, .reserved = {9}};
    require_ok(dartfield_bounds(c_rings.data(), c_rings.size(), &domain));
    CHECK(std::to_array(domain.low) == std::array{-0.1, 0.0, 0.0});
    CHECK(std::to_array(domain.high) == std::array{1.0, 0.9, 0.0});
    require_ok(try_sample(new_sampler().get(), {.radius = 0.1}, domain));
    CHECK(dartfield_bounds(nullptr, 0, &domain) == DARTFIELD_INVALID_REQUEST);
}

}  // namespace dartfield::test
