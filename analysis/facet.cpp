#include "analysis/facet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/polygon.hpp"
#include "dartfield/error.hpp"

namespace dartfield::analysis {
namespace {

Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Along the normal, and twice as long as the area. A plain cross product would tilt a needle's.
Vec3 area_vector(const std::array<Vec3, 3>& corners) {
    const Vec3 a = corners[1] - corners[0];
    const Vec3 b = corners[2] - corners[0];
    return {determinant(a[1], a[2], b[1], b[2]), determinant(a[2], a[0], b[2], b[0]),
            determinant(a[0], a[1], b[0], b[1])};
}

Facet make_facet(const std::array<Vec3, 3>& corners) {
    Facet facet{.corners = corners};
    const Bounds<3> bounds = facet.bounds();
    const double rounding = std::numeric_limits<double>::epsilon() *
                            std::ranges::max(upper(bounds.high, bounds.low * -1));
    if (facet.area() > rounding * bounds.longest_side()) {
        facet.normal = direction(area_vector(corners));
    }
    return facet;
}

/// Appends the part in the box as a fan.
void append_cropped(const Facet& facet, const Bounds<3>& box, std::vector<Facet>& out) {
    std::vector<Vec3> polygon(facet.corners.begin(), facet.corners.end());
    std::vector<Vec3> half_cut;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        half_cut.clear();
        append_clipped(polygon, [&](const Vec3& at) { return box.low[axis] - at[axis]; }, half_cut);
        polygon.clear();
        append_clipped(
            half_cut, [&](const Vec3& at) { return at[axis] - box.high[axis]; }, polygon);
    }
    for (std::size_t last = 2; last < polygon.size(); ++last) {
        out.push_back({{polygon[0], polygon[last - 1], polygon[last]}, facet.normal});
    }
}

/// Halves the longest edge, and returns one half.
Facet split_off(Facet& facet) {
    auto& [a, b, c] = facet.corners;
    for (int turn = 0; turn < 2; ++turn) {
        if (squared(a - b) >= std::max(squared(b - c), squared(c - a))) break;
        std::ranges::rotate(facet.corners, facet.corners.begin() + 1);
    }
    Facet other = facet;
    b = other.corners[0] = (a + b) * 0.5;
    return other;
}

}  // namespace

double determinant(double a, double b, double c, double d) {
    // Kahan's method: the second term is the rounding error of the product.
    const double product = b * c;
    return std::fma(a, d, -product) + std::fma(-b, c, product);
}

Vec3 direction(const Vec3& vector) {
    const double size = std::hypot(vector[0], vector[1], vector[2]);
    return size > 0 ? combined(vector, filled<3>(size), std::divides()) : vector;
}

double Facet::area() const {
    const auto [x, y, z] = area_vector(corners);
    return std::hypot(x, y, z) / 2;
}

double Facet::squared_distance(const Vec3& place) const {
    double to_edges = infinity;
    bool is_over_face = true;
    for (std::size_t index = 0; index < 3; ++index) {
        const Vec3 edge = corners[(index + 1) % 3] - corners[index];
        const Vec3 offset = place - corners[index];
        is_over_face &= dot(cross(edge, offset), normal) > 0;
        const double share = dot(offset, edge) / squared(edge);
        const Vec3 foot = edge * (share > 0 ? std::min(share, 1.0) : 0);
        to_edges = std::min(to_edges, squared(offset - foot));
    }
    const double height = dot(place - corners[0], normal);
    return is_over_face ? height * height : to_edges;
}

std::vector<Facet> facets_of(const Mesh& mesh, const Units& units) {
    validate(mesh.vertices, 3, "the mesh's list of vertices");
    if (mesh.triangle_count > max_triangles) {
        throw InvalidRequest(fmt::format("the mesh has {} triangles: give at most {}",
                                         mesh.triangle_count, max_triangles));
    }
    if (mesh.triangles == nullptr && mesh.triangle_count > 0) {
        throw InvalidRequest("the mesh's triangles are null: give their address");
    }
    std::vector<Facet> facets;
    facets.reserve(mesh.triangle_count);
    const auto vertex = [&](std::uint32_t index) {
        if (index < mesh.vertices.count) return units.point(mesh.vertices, index, "vertex");
        throw InvalidRequest(
            fmt::format("triangle {} names vertex {}, and there are {}: count them from 0",
                        facets.size(), index, mesh.vertices.count));
    };
    for (const auto& [a, b, c] : std::span(mesh.triangles, mesh.triangle_count)) {
        facets.push_back(make_facet({vertex(a), vertex(b), vertex(c)}));
    }
    if (std::ranges::none_of(facets, &Facet::has_area)) {
        throw InvalidRequest("the mesh has no area: give one with a triangle that has some");
    }
    return facets;
}

double area_of(const std::vector<Facet>& facets) {
    double area = 0;
    for (const Facet& facet : facets) area += facet.area();
    return area;
}

std::vector<Facet> pieces_of(std::vector<Facet> facets, const Bounds<3>& box) {
    std::vector<Facet> cropped;
    std::erase_if(facets, [&](const Facet& facet) {
        if (!facet.has_area()) return true;
        const Bounds<3> bounds = facet.bounds();
        if (box.holds(bounds.low) && box.holds(bounds.high)) return false;
        if (box.meets(bounds)) append_cropped(facet, box, cropped);
        return true;
    });
    facets.insert(facets.end(), cropped.begin(), cropped.end());

    constexpr double least_pieces = 2048;
    const double largest_area = area_of(facets) / least_pieces;
    for (std::size_t index = 0, whole = facets.size(); index < whole; ++index) {
        // A number of halvings, since rounding might keep a tiny piece from ever shrinking.
        std::vector<Facet> parts;
        const double area = facets[index].area();
        for (int halvings = 0; std::ldexp(area, -halvings) > largest_area; ++halvings) {
            for (std::size_t part = parts.size(); part-- > 0;)
                parts.push_back(split_off(parts[part]));
            parts.push_back(split_off(facets[index]));
        }
        facets.insert(facets.end(), parts.begin(), parts.end());
    }
    return facets;
}

}  // namespace dartfield::analysis
