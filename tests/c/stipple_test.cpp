// Stippling and pages, through C.
#include "dartfield/stipple.hpp"

#include "tests/c/results.hpp"
#include "tests/io/scratch.hpp"

namespace dartfield::test {

TEMPLATE_TEST_CASE("stipples and their order are those of C++", "", double, float) {
    const double cutoff = 0.3;
    const std::int32_t relax = 0;
    const dartfield_map opaque{};
    const auto [given, expected] = GENERATE_REF(table<dartfield_stippling, Stippling>({
        {{.alpha = &opaque, .dot = 0.03}, {.box = Box2(), .dot = 0.03}},
        {{&c_shades, 0.02, true, 2, &cutoff, &relax},
         {Box2(), cpp_shades, 0.02, true, 2, cutoff, relax}},
    }));
    Stipples made = stipple<TestType>(cpp_shades, expected, {.seed = 4});
    order_for_pen<TestType>(made.points);

    const dartfield_options options{.seed = 4, .dtype = dtype_of<TestType>};
    dartfield_points* points = nullptr;
    dartfield_summary summary{};
    require_ok(dartfield_stipple(new_sampler().get(), &unit_square, &options, &c_shades, &given,
                                 &points, &summary));
    const Owner<dartfield_points> owner(points, dartfield_points_destroy);
    auto* const dots = static_cast<Point2<TestType>*>(dartfield_points_data(points));
    require_ok(dartfield_order_for_pen(dots, summary.count, &options));
    CHECK(summary.count > 100);
    CHECK(summary.dot == made.dot);
    CHECK(std::ranges::equal(std::span(dots, summary.count), made.points));

    CHECK_THAT(refusal(dartfield_stipple(new_sampler().get(), &unit_square, &options, nullptr,
                                         &given, &points, &summary)),
               ContainsSubstring("`picture` is NULL"));
}

TEST_CASE("a page has the size, the dot and the ink that are given") {
    dartfield_page page{
        .width = {10, DARTFIELD_UNIT_CM}, .height = {200, DARTFIELD_UNIT_MM}, .invert = true};
    dartfield_length dot{4, DARTFIELD_UNIT_MM};
    require_ok(dartfield_dot_in_box(&dot, &page, &unit_square, DARTFIELD_FORMAT_SVG, &page.dot));

    const io::test::Scratch scratch;
    dartfield_writer* writer = nullptr;
    require_ok(dartfield_writer_create((scratch / "dots.svg").c_str(), &writer));
    const Owner<dartfield_writer> owner(writer, dartfield_writer_destroy);
    const std::array centre{0.5, 0.5};
    const dartfield_write_options options{.page = &page};
    require_ok(dartfield_writer_write(writer, centre.data(), 1, &options));
    const std::string svg = io::test::contents(scratch / "dots.svg");
    CHECK_THAT(svg, ContainsSubstring(R"(width="10cm" height="20cm")"));
    CHECK_THAT(svg, ContainsSubstring("\"#ffffff\">\n<circle cx=\"5\" cy=\"10\" r=\"0.2\"/>"));

    const auto convert = [&] {
        return dartfield_dot_in_box(&dot, &page, &unit_square, DARTFIELD_FORMAT_PNG, &page.dot);
    };
    page.dpi = -1;
    CHECK_THAT(refusal(convert()), ContainsSubstring("the dpi is -1"));
    dot.unit = 5;
    CHECK_THAT(refusal(convert()), ContainsSubstring("the unit is 5"));
}

}  // namespace dartfield::test
