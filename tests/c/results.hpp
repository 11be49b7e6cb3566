// Points with their columns, from C and from C++, for comparing the two.
#pragma once

#include "tests/c/calls.hpp"

namespace dartfield::test {

template <Coordinate Real>
struct Result {
    std::vector<Point2<Real>> points;
    std::vector<Real> radii;
    std::vector<std::uint8_t> classes;

    bool operator==(const Result&) const = default;
};

/// Copies what a call wrote. Null gives nothing.
template <typename Value>
std::vector<Value> copy_of(const void* array, size_t count) {
    const auto* const values = static_cast<const Value*>(array);
    return values ? std::vector(values, values + count) : std::vector<Value>();
}

template <Coordinate Real>
Result<Real> result_at(const void* points, const void* radii, const std::uint8_t* classes,
                       size_t count) {
    return {copy_of<Point2<Real>>(points, count), copy_of<Real>(radii, count),
            copy_of<std::uint8_t>(classes, count)};
}

/// What C gives in the unit square.
template <Coordinate Real = double>
Result<Real> c_result(dartfield_options options) {
    options.dtype = dtype_of<Real>;
    dartfield_points* points = nullptr;
    dartfield_summary summary{};
    require_ok(dartfield_sample(new_sampler().get(), &unit_square, &options, &points, &summary));
    const Owner<dartfield_points> owner(points, dartfield_points_destroy);
    return result_at<Real>(dartfield_points_data(points), dartfield_points_radii(points),
                           dartfield_points_classes(points), summary.count);
}

/// What C++ gives there, on the CPU.
template <Coordinate Real = double>
Result<Real> cpp_result(Options options) {
    options.backend = Backend::cpu;
    const Points<Real> points = sample<Real>({}, options);
    REQUIRE(!points.empty());
    return result_at<Real>(points.data(), points.radii().data(), points.classes().data(),
                           points.size());
}

/// Twelve texels that all differ, so that reading them in any other way moves the points.
inline constexpr std::array<float, 12> shades{0.9F, 0.2F, 0.5F,  1.0F,  0.3F,  0.7F,
                                              0.4F, 0.8F, 0.15F, 0.65F, 0.25F, 0.6F};
inline constexpr dartfield_map c_shades{.data = shades.data(), .width = 4, .height = 3};
inline constexpr Map cpp_shades{.data = shades.data(), .width = 4, .height = 3};

/// Gives a map or a pixel buffer two layers within `shades`, with no step that is the default.
template <typename Texels>
Texels interleaved(Texels texels) {
    texels.width = texels.height = texels.layers = 2;
    texels.texel_bytes = 8;
    texels.row_bytes = 20;
    texels.layer_bytes = 12;
    return texels;
}

inline constexpr std::array<dartfield_class, 2> c_classes{
    {{.radius = 0.1, .count = 8}, {.radius = 0.03}}};

inline std::vector<Class> cpp_classes() {
    return {{.radius = 0.1, .count = 8}, {.radius = 0.03}};
}

}  // namespace dartfield::test
