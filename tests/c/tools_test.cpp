// The checker, the analysis and point files, through C.
#include "dartfield/analyze.hpp"
#include "dartfield/check.hpp"
#include "tests/c/space.hpp"
#include "tests/io/scratch.hpp"

namespace dartfield::test {
namespace {

using io::test::contents;
using io::test::Scratch;

Owner<dartfield_writer> new_writer(const std::filesystem::path& path) {
    dartfield_writer* writer = nullptr;
    require_ok(dartfield_writer_create(path.c_str(), &writer));
    return {writer, dartfield_writer_destroy};
}

}  // namespace

TEST_CASE("the report is that of C++") {
    const bool periodic = GENERATE(false, true);
    const double rim = periodic ? 0 : 0.1;
    const auto points = cpp_points({.radius = 0.05});
    const CheckReport expected = check(
        points, {.radius = 0.055, .box = {.high = {1, 0.9}}, .periodic = periodic, .rim = rim});

    const dartfield_domain domain{.high = {1, 0.9}};
    const dartfield_check_options options{.radius = 0.055, .rim = rim, .periodic = periodic};
    dartfield_check_report report{};
    require_ok(dartfield_check(points[0].data(), points.size(), &domain, &options, &report));
    CHECK(report.count == expected.count);
    CHECK(report.outside == expected.outside);
    CHECK(report.too_close == expected.too_close);
    CHECK(report.min_distance == expected.min_distance);
    CHECK(report.largest_gap == expected.largest_gap);
    CHECK(Point2<double>{report.gap_place[0], report.gap_place[1]} == expected.gap_place);
    CHECK(report.packing == expected.packing);

    require_ok(dartfield_check(nullptr, 0, &domain, &options, &report));
    CHECK_THAT(refusal(dartfield_check(nullptr, 1, &domain, &options, &report)),
               ContainsSubstring("`points` is NULL"));
}

TEST_CASE("the analysis and its report are those of C++") {
    const auto points = cpp_points({.radius = 0.05});
    const Analysis expected = analyze(
        points, {.periodic = true, .radius = 0.04, .spectrum_size = 32, .frequency_range = 2});

    const dartfield_domain domain{.high = {1, 1}};
    const dartfield_analysis_options options{
        .radius = 0.04, .periodic = true, .spectrum_size = 32, .frequency_range = 2};
    dartfield_analyzer* analyzer = nullptr;
    require_ok(dartfield_analyzer_create(&domain, &options, &analyzer));
    const Owner<dartfield_analyzer> analyzer_owner(analyzer, dartfield_analyzer_destroy);
    dartfield_analysis* analysis = nullptr;
    dartfield_analysis_view view{};
    CHECK_THAT(refusal(dartfield_analyzer_result(analyzer, &analysis, &view)),
               ContainsSubstring("add a set"));
    require_ok(dartfield_analyzer_add(analyzer, points[0].data(), points.size()));
    require_ok(dartfield_analyzer_result(analyzer, &analysis, &view));
    const Owner<dartfield_analysis> analysis_owner(analysis, dartfield_analysis_destroy);

    const auto y_of = [](const dartfield_curve& curve) {
        return std::vector(curve.y, curve.y + curve.count);
    };
    CHECK(view.packing == expected.packing);
    CHECK(view.gap_place[1] == expected.gap_place[1]);
    CHECK(std::vector(view.spectrum, view.spectrum + view.spectrum_size * view.spectrum_size) ==
          expected.spectrum.power);
    CHECK(y_of(view.radial_mean) == expected.radial_mean.y);
    CHECK(y_of(view.anisotropy) == expected.anisotropy.y);
    CHECK(y_of(view.pair_correlation) == expected.pair_correlation.y);
    CHECK(y_of(view.nearest_distances) == expected.nearest_distances.y);

    const Scratch scratch;
    require_ok(dartfield_writer_write_report(new_writer(scratch / "c.png").get(), analysis, "A"));
    io::PointWriter(scratch / "cpp.png").write_report(expected, "A");
    CHECK((contents(scratch / "c.png") == contents(scratch / "cpp.png")));
    CHECK_THAT(refusal(dartfield_writer_write_report(new_writer(scratch / "c.svg").get(), analysis,
                                                     nullptr)),
               ContainsSubstring(".png"));
    CHECK_THROWS_AS(io::PointWriter(scratch / "empty.png").write_report({}), InvalidRequest);
}

TEMPLATE_TEST_CASE("a file has the bytes that C++ writes", "", double, float) {
    const std::string name = GENERATE("points.npy", "points.svg");
    const auto points = cpp_points<TestType>({.radius = 0.1});
    const dartfield_domain domain{.high = {2, 1}};
    const dartfield_write_options options{
        .dtype = dtype_of<TestType>, .domain = &domain, .radius = 0.1};

    const Scratch scratch;
    const auto owner = new_writer(scratch / name);
    dartfield_writer* const writer = owner.get();
    CHECK(std::filesystem::exists(dartfield_writer_temporary_path(writer)));
    require_ok(dartfield_writer_write(writer, points.data(), points.size(), &options));
    CHECK(contents(scratch / name) ==
          contents(Scratch().written(name, points, {.box = {.high = {2, 1}}, .radius = 0.1})));
    CHECK(dartfield_writer_write(writer, points.data(), points.size(), &options) != DARTFIELD_OK);
}

TEMPLATE_TEST_CASE("columns and dot sizes are written as C++ writes them", "", double, float) {
    const std::string name = GENERATE("points.csv", "points.svg");
    const auto dot_size =
        GENERATE(io::DotSize::uniform, io::DotSize::by_class, io::DotSize::by_point);
    const auto made = cpp_result<TestType>({.classes = cpp_classes(), .density = cpp_shades});
    dartfield_write_options options{.dtype = dtype_of<TestType>,
                                    .radius = 0.03,
                                    .dot_size = 3,
                                    .radii = made.radii.data(),
                                    .classes = made.classes.data()};

    const Scratch scratch;
    const auto writer = new_writer(scratch / name);
    const auto write = [&] {
        return dartfield_writer_write(writer.get(), made.points.data(), made.points.size(),
                                      &options);
    };
    CHECK_THAT(refusal(write()), ContainsSubstring("the dot size is 3"));
    options.dot_size = static_cast<dartfield_dot_size>(dot_size);
    require_ok(write());
    CHECK(contents(scratch / name) ==
          contents(Scratch().written(name, made.points, {.radius = 0.03, .dot_size = dot_size},
                                     {made.radii, made.classes})));
}

TEST_CASE("points in space are written as C++ writes them") {
    const std::string name = GENERATE("points.ply", "points.svg");
    const bool has_domain = GENERATE(false, true);
    const auto made = cpp_result_3d<float>(cpp_surface, {.radius = 0.3});
    const dartfield_domain box{.shape = DARTFIELD_SHAPE_BOX3, .high = {2, 2, 1}};
    dartfield_write_options options{.dtype = DARTFIELD_DTYPE_F32,
                                    .domain = &unit_square,
                                    .radius = 0.3,
                                    .dimension = 3,
                                    .faces = made.faces.data(),
                                    .uv = made.uv.data(),
                                    .normals = made.normals.data()};
    const Scratch scratch;
    const auto writer = new_writer(scratch / name);
    const auto write = [&] {
        return dartfield_writer_write(writer.get(), made.points.data(), made.points.size(),
                                      &options);
    };
    CHECK_THAT(refusal(write()), ContainsSubstring("the domain is a 2D box"));
    options.domain = has_domain ? &box : nullptr;
    options.dimension = has_domain ? 0 : 3;
    require_ok(write());

    io::WriteOptions cpp_options{.radius = 0.3};
    if (has_domain) cpp_options.domain_3d = Box3{.high = {2, 2, 1}};
    const Scratch other;
    io::PointWriter(other / name)
        .write(made.points, cpp_options,
               {.faces = made.faces, .uv = made.uv, .normals = made.normals});
    CHECK(contents(scratch / name) == contents(other / name));
}

TEST_CASE("rows are copied with their columns, and those that are left out are named") {
    const Scratch scratch;
    const auto path = scratch.file("cloud.csv", "x,y,z,kind\n1,2,3,oak\n4,5,6,elm\n");
    dartfield_point_table* table = nullptr;
    dartfield_cloud_span view{};
    require_ok(dartfield_read_point_table(path.c_str(), 0, &table, &view));
    const Owner<dartfield_point_table> owner(table, dartfield_point_table_destroy);
    CHECK(copy_of<double>(view.data, view.count * view.dimension) ==
          std::vector<double>{1, 2, 3, 4, 5, 6});

    const uint64_t row = 1;
    const auto copy = [&](const Owner<dartfield_writer>& writer,
                          const dartfield_write_options& options) {
        return dartfield_writer_write_rows(writer.get(), table, &row, 1, &options);
    };
    const auto text = new_writer(scratch / "kept.csv");
    CHECK_THAT(refusal(copy(text, {.dimension = 2})), ContainsSubstring("no `dimension`"));
    require_ok(copy(text, {}));
    CHECK_THAT(contents(scratch / "kept.csv"),
               ContainsSubstring("elm") && !ContainsSubstring("oak"));
    CHECK(dartfield_writer_left_out(text.get(), 0) == nullptr);

    const auto binary = new_writer(scratch / "kept.ply");
    require_ok(copy(binary, {}));
    REQUIRE(dartfield_writer_left_out(binary.get(), 0) != nullptr);
    CHECK(dartfield_writer_left_out(binary.get(), 0) == std::string("kind"));
    CHECK(dartfield_writer_left_out(binary.get(), 1) == nullptr);
}

TEST_CASE("a file is read, with its z column if it has one") {
    const bool has_z = GENERATE(false, true);
    const Scratch scratch;
    const auto path = scratch.file("points.txt", has_z ? "1 2 3\n4 5 6\n" : "1 2\n4 5\n");
    dartfield_cloud* cloud = nullptr;
    dartfield_cloud_view view{};
    require_ok(dartfield_read_points(path.c_str(), 0, &cloud, &view));
    const Owner<dartfield_cloud> owner(cloud, dartfield_cloud_destroy);
    CHECK(std::vector(view.xy, view.xy + 2 * view.count) == std::vector<double>{1, 2, 4, 5});
    REQUIRE((view.z != nullptr) == has_z);
    if (has_z) CHECK(view.z[1] == 6);
}

TEST_CASE("each extension has its constant") {
    const auto [path, expected] = GENERATE(table<std::string, dartfield_format>({
        {"a.npy", DARTFIELD_FORMAT_NPY},
        {"a.csv", DARTFIELD_FORMAT_CSV},
        {"a.xyz", DARTFIELD_FORMAT_XYZ},
        {"a.ply", DARTFIELD_FORMAT_PLY},
        {"a.rps", DARTFIELD_FORMAT_RPS},
        {"a.geojson", DARTFIELD_FORMAT_GEOJSON},
        {"a.svg", DARTFIELD_FORMAT_SVG},
        {"a.png", DARTFIELD_FORMAT_PNG},
    }));
    dartfield_format format = -1;
    require_ok(dartfield_output_format(path.c_str(), &format));
    CHECK(format == expected);
}

TEST_CASE("a bad path is named") {
    dartfield_writer* writer = nullptr;
    dartfield_cloud* cloud = nullptr;
    dartfield_cloud_view view{};
    CHECK_THAT(refusal(dartfield_writer_create("a.doc", &writer)), ContainsSubstring("a.doc"));
    CHECK_THAT(refusal(dartfield_writer_create(nullptr, &writer)), ContainsSubstring("`path`"));
    CHECK_THAT(refusal(dartfield_read_points("absent.csv", 0, &cloud, &view)),
               ContainsSubstring("absent.csv"));
}

}  // namespace dartfield::test
