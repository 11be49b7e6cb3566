// Boxes in space, solids, surfaces and clouds, through C.
#include "tests/c/space.hpp"

#include "dartfield/check.hpp"

namespace dartfield::test {
namespace {

constexpr std::array<Point3<double>, 2> obstacles{{{0.2, 0.3, 0.1}, {0.9, 0.5, 0.4}}};

void check_same(const dartfield_check_report& report, const CheckReport3& expected) {
    CHECK(std::array{report.count, report.outside, report.too_close} ==
          std::array{expected.count, expected.outside, expected.too_close});
    CHECK(std::array{report.min_distance, report.largest_gap, report.packing} ==
          std::array{expected.min_distance, expected.largest_gap, expected.packing});
    CHECK(std::to_array(report.gap_place) == expected.gap_place);
}

}  // namespace

TEMPLATE_TEST_CASE("a box in space gives the bytes of C++", "", double, float) {
    const dartfield_domain domain{
        .shape = DARTFIELD_SHAPE_BOX3, .low = {0, 0.1, -0.2}, .high = {1, 0.9, 0.7}};
    const Box3 box{{0, 0.1, -0.2}, {1, 0.9, 0.7}};
    const Boundary boundary = GENERATE(Boundary::hard, Boundary::periodic, Boundary::open);
    CHECK(c_result_3d<TestType>(domain, {.radius = 0.25,
                                         .seed = 3,
                                         .boundary = static_cast<dartfield_boundary>(boundary),
                                         .fixed_3d = obstacles[0].data(),
                                         .fixed_3d_count = 2}) ==
          cpp_result_3d<TestType>(
              box, {.radius = 0.25, .boundary = boundary, .fixed_3d = obstacles, .seed = 3}));
}

TEST_CASE("a volume, a count and a progressive order give the bytes of C++") {
    CHECK(c_result_3d(unit_cube, {.count = 40, .density = &c_volume, .progressive = true}) ==
          cpp_result_3d(Box3{}, {.count = 40, .density = cpp_volume, .progressive = true}));
}

TEST_CASE("a solid gives the bytes of C++, in its bounds or in a box") {
    dartfield_domain domain{.shape = DARTFIELD_SHAPE_SOLID, .mesh = &c_wedge, .inset = 0.05};
    Solid solid{.mesh = cpp_wedge, .inset = 0.05};
    if (GENERATE(false, true)) {
        std::ranges::fill(domain.high, 1);
        solid.box = Box3{};
    }
    CHECK(c_result_3d(domain, {.radius = 0.2}) == cpp_result_3d(solid, {.radius = 0.2}));
}

TEMPLATE_TEST_CASE("a surface gives the columns of C++, and overruns none", "", double, float) {
    const auto expected = cpp_result_3d<TestType>(cpp_surface, {.radius = 0.3});
    CHECK(c_result_3d<TestType>(c_surface, {.radius = 0.3}) == expected);

    const size_t count = expected.points.size();
    Result3<TestType> out;
    const auto room = [&](auto& values) {
        values.resize(count);
        return count * sizeof values[0];
    };
    size_t bytes = room(out.points);
    dartfield_columns columns{.radii_bytes = room(out.radii),
                              .faces_bytes = room(out.faces),
                              .uv_bytes = room(out.uv),
                              .normals_bytes = room(out.normals)};
    columns.radii = out.radii.data();
    columns.faces = out.faces.data();
    columns.uv = out.uv.data();
    columns.normals = out.normals.data();
    const dartfield_options options{.radius = 0.3, .dtype = dtype_of<TestType>};
    const auto sampler = new_sampler();
    dartfield_summary summary{};
    const auto sample_into = [&] {
        return dartfield_sample_columns_into(sampler.get(), &c_surface, &options, out.points.data(),
                                             bytes, &columns, &summary);
    };
    for (size_t* size : {&bytes, &columns.faces_bytes, &columns.uv_bytes, &columns.normals_bytes}) {
        --*size;
        CHECK_THAT(refusal(sample_into()), ContainsSubstring(std::to_string(count - 1)));
        ++*size;
    }
    require_ok(sample_into());
    CHECK(out == expected);

    uint64_t bound = 0;
    require_ok(dartfield_count_bound(&c_surface, &options, &bound));
    CHECK(bound == count_bound(cpp_surface, {.radius = 0.3}));
}

TEST_CASE("a cloud is thinned and checked as in C++") {
    const int dimension = GENERATE(2, 3);
    const auto points = cpp_result_3d<float>(Box3{}, {.radius = 0.15}).points;
    const Cloud cpp_cloud{points.data(), points.size(), dimension, true, sizeof points[0]};
    const dartfield_cloud_span cloud{points.data(), points.size(), dimension, DARTFIELD_DTYPE_F32,
                                     sizeof points[0]};
    const dartfield_options options{.radius = 0.3, .seed = 5, .progressive = true};
    const auto expected = thin(cpp_cloud, {.radius = 0.3, .progressive = true, .seed = 5}).indices;

    const auto sampler = new_sampler();
    dartfield_thinned* thinned = nullptr;
    dartfield_summary summary{};
    require_ok(dartfield_thin(sampler.get(), &cloud, &options, &thinned, &summary));
    const Owner<dartfield_thinned> owner(thinned, dartfield_thinned_destroy);
    CHECK(copy_of<uint64_t>(dartfield_thinned_indices(thinned), summary.count) == expected);

    std::vector<uint64_t> out(expected.size());
    const auto thin_into = [&](size_t bytes) {
        return dartfield_thin_into(sampler.get(), &cloud, &options, out.data(), bytes, &summary);
    };
    CHECK(thin_into(out.size() * sizeof out[0] - 1) == DARTFIELD_INVALID_REQUEST);
    require_ok(thin_into(out.size() * sizeof out[0]));
    CHECK(out == expected);

    Cloud cpp_subset = cpp_cloud;
    dartfield_cloud_span subset = cloud;
    cpp_subset.count = subset.count = 20;
    const dartfield_check_options judging{.radius = 0.3};
    dartfield_check_report report{};
    require_ok(dartfield_check_subset(&subset, &cloud, &judging, &report));
    check_same(report, check_subset(cpp_subset, cpp_cloud, {.radius = 0.3}));
}

TEST_CASE("a report in space is that of C++") {
    auto made = cpp_result_3d(cpp_surface, {.radius = 0.3});
    made.points[0][2] -= 0.01;
    const double tolerance = 0.02;
    dartfield_check_options options{
        .radius = 0.3, .fixed = obstacles[0].data(), .fixed_count = 2, .tolerance = &tolerance};
    CheckOptions3 cpp_options{.radius = 0.3, .fixed = obstacles, .tolerance = tolerance};
    if (GENERATE(false, true)) {
        options.faces = made.faces.data();
        cpp_options.faces = made.faces;
    } else {
        options.normals = made.normals[0].data();
        cpp_options.normals = cloud_of(made.normals);
    }
    dartfield_check_report report{};
    require_ok(
        dartfield_check(made.points[0].data(), made.points.size(), &c_surface, &options, &report));
    check_same(report, check(cloud_of(made.points), cpp_surface, cpp_options));

    CHECK_THAT(refusal(dartfield_check(nullptr, 0, &unit_square, &options, &report)),
               ContainsSubstring("takes no `fixed`"));
}

TEST_CASE("a member that the shape does not use, or lacks, is named") {
    static constexpr dartfield_mesh later_mesh{.reserved = {1}};
    constexpr dartfield_shape solid = DARTFIELD_SHAPE_SOLID;
    constexpr dartfield_shape surface = DARTFIELD_SHAPE_SURFACE;
    const auto [domain, message] = GENERATE(table<dartfield_domain, std::string>({
        {{.mesh = &c_wedge}, "`shape` is a box takes no `mesh`"},
        {{.shape = DARTFIELD_SHAPE_BOX3, .high = {1, 1, 1}, .inset = 1}, "takes no `inset`"},
        {{.shape = solid}, "`mesh` is NULL"},
        {{.shape = solid, .mesh = &later_mesh}, "`mesh` has a reserved word"},
        {{.shape = solid, .mesh = &c_wedge, .is_two_sided = true}, "takes no `is_two_sided`"},
        {{.shape = solid, .mesh = &c_wedge, .density = wedge.data()}, "takes no `density`"},
        {{.shape = surface, .high = {1, 1, 1}, .mesh = &c_wedge}, "takes no `high`"},
        {{.shape = surface, .mesh = &c_wedge, .inset = 1}, "takes no `inset`"},
    }));
    CHECK_THAT(refusal(try_sample(new_sampler().get(), {.radius = 0.1}, domain)),
               ContainsSubstring(message));
}

TEST_CASE("a bad cloud is named") {
    const auto [cloud, message] = GENERATE(table<dartfield_cloud_span, std::string>({
        {{.count = 1, .dtype = DARTFIELD_DTYPE_F32}, "no data"},
        {{.dtype = 2}, "the dtype is 2"},
        {{.memory = 2}, "the memory is 2"},
        {{.reserved = {1}}, "`cloud` has a reserved word"},
        {{.data = wedge.data(), .count = 4}, "set only the cloud's"},
    }));
    const dartfield_options options{.radius = 0.1, .dtype = DARTFIELD_DTYPE_F32};
    dartfield_thinned* thinned = nullptr;
    dartfield_summary summary{};
    CHECK_THAT(refusal(dartfield_thin(new_sampler().get(), &cloud, &options, &thinned, &summary)),
               ContainsSubstring(message));
    CHECK(dartfield_thinned_indices(thinned) == nullptr);
}

TEST_CASE("the plane and space do not mix") {
    const auto sampler = new_sampler();
    const dartfield_options options{
        .radius = 0.1, .fixed_3d = obstacles[0].data(), .fixed_3d_count = 2};
    CHECK(try_sample(sampler.get(), options) == DARTFIELD_INVALID_REQUEST);
    CHECK_THAT(
        refusal(dartfield_sample_async(sampler.get(), &unit_cube, &options, nullptr, 0, nullptr)),
        ContainsSubstring("give a 2D box"));
}

}  // namespace dartfield::test
