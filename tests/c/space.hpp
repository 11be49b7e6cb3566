// A mesh, a volume, and points in space from C and from C++, for comparing the two.
#pragma once

#include "tests/c/results.hpp"

namespace dartfield::test {

inline constexpr dartfield_domain unit_cube{.shape = DARTFIELD_SHAPE_BOX3, .high = {1, 1, 1}};

/// A tetrahedron with sharp edges, where two sides matter. Each vertex is padded to four floats.
inline constexpr std::array<float, 16> wedge{0, 0, 0, 9, 2, 0, 0, 9, 0, 2, 0, 9, 0, 0, 1, 9};
inline constexpr std::array<Triangle, 4> wedge_faces{{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
inline constexpr std::array<float, 4> wedge_density{1, 0.3F, 0.6F, 0.8F};

inline constexpr dartfield_mesh c_wedge{
    .vertices = {.data = wedge.data(), .count = 4, .dtype = DARTFIELD_DTYPE_F32, .point_bytes = 16},
    .triangles = wedge_faces[0].data(),
    .triangle_count = 4};
inline constexpr Mesh cpp_wedge{
    .vertices = {.data = wedge.data(), .count = 4, .is_float32 = true, .point_bytes = 16},
    .triangles = wedge_faces.data(),
    .triangle_count = 4};

inline constexpr dartfield_domain c_surface{.shape = DARTFIELD_SHAPE_SURFACE,
                                            .mesh = &c_wedge,
                                            .density = wedge_density.data(),
                                            .is_two_sided = true};
inline constexpr Surface cpp_surface{cpp_wedge, wedge_density.data(), true};

/// `shades` as a volume.
inline constexpr dartfield_map c_volume{
    .data = shades.data(), .width = 2, .height = 3, .layers = 2};
inline constexpr Map cpp_volume{.data = shades.data(), .width = 2, .height = 3, .layers = 2};

template <Coordinate Real>
struct Result3 {
    std::vector<Point3<Real>> points;
    std::vector<Real> radii;
    std::vector<std::uint32_t> faces;
    std::vector<Point2<Real>> uv;
    std::vector<Point3<Real>> normals;

    bool operator==(const Result3&) const = default;
};

/// The points, then the columns in the order of `Result3`.
template <Coordinate Real>
Result3<Real> result_3d_at(const std::array<const void*, 5>& arrays, size_t count) {
    return {copy_of<Point3<Real>>(arrays[0], count), copy_of<Real>(arrays[1], count),
            copy_of<std::uint32_t>(arrays[2], count), copy_of<Point2<Real>>(arrays[3], count),
            copy_of<Point3<Real>>(arrays[4], count)};
}

template <Coordinate Real = double>
Result3<Real> c_result_3d(const dartfield_domain& domain, dartfield_options options) {
    options.dtype = dtype_of<Real>;
    dartfield_points* points = nullptr;
    dartfield_summary summary{};
    require_ok(dartfield_sample(new_sampler().get(), &domain, &options, &points, &summary));
    const Owner<dartfield_points> owner(points, dartfield_points_destroy);
    return result_3d_at<Real>({dartfield_points_data(points), dartfield_points_radii(points),
                               dartfield_points_faces(points), dartfield_points_uv(points),
                               dartfield_points_normals(points)},
                              summary.count);
}

/// On the CPU.
template <Coordinate Real = double>
Result3<Real> cpp_result_3d(const Domain3& domain, Options options) {
    options.backend = Backend::cpu;
    const Points<Real, 3> points = sample<Real>(domain, options);
    REQUIRE(!points.empty());
    return result_3d_at<Real>({points.data(), points.radii().data(), points.faces().data(),
                               points.uv().data(), points.normals().data()},
                              points.size());
}

}  // namespace dartfield::test
