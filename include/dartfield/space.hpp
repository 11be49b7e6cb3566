// Domains in space, and clouds. All are views: what they show must last until the call returns.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <variant>

#include "dartfield/request.hpp"

namespace dartfield {

/// Points in the plane or in space, with finite coordinates. `cloud_of` makes one from a range.
struct Cloud {
    /// The first point's x, which its y and z follow. It is aligned for its type.
    const void* data = nullptr;
    std::uint64_t count = 0;
    /// 2 or 3.
    int dimension = 3;
    /// The coordinates are `float`, and not `double`.
    bool is_float32 = false;
    /// From one point to the next; 0 means that they are packed.
    std::size_t point_bytes = 0;
    Memory memory = Memory::host;
};

/// A view of a contiguous range of `Point2` or `Point3`, in host memory.
template <std::ranges::contiguous_range Range>
[[nodiscard]] Cloud cloud_of(const Range& points) {
    using Point = std::ranges::range_value_t<Range>;
    static_assert(Coordinate<typename Point::value_type>);
    return {.data = std::ranges::data(points),
            .count = std::ranges::size(points),
            .dimension = std::tuple_size_v<Point>,
            .is_float32 = std::same_as<typename Point::value_type, float>};
}

/// Indices of a mesh's vertices. They run anticlockwise, seen from where the normal points.
using Triangle = std::array<std::uint32_t, 3>;

/// Triangles that have no area count as absent.
struct Mesh {
    Cloud vertices{};
    /// In the same kind of memory as the vertices.
    const Triangle* triangles = nullptr;
    std::uint64_t triangle_count = 0;
};

inline constexpr std::uint64_t max_triangles = 500'000'000;
inline constexpr std::uint64_t max_cloud_points = 2'000'000'000;

/// Two unit normals oppose each other if their dot product is under this: just past 135 degrees, so
/// that rounding does not decide for the faces of a chamfer.
inline constexpr double opposite_cosine = -0.7072;

/// The surface of a mesh, which need not be closed. Distances are straight lines through space.
struct Surface {
    Mesh mesh{};
    /// Null, or a value from 0 to 1 for each vertex, in the same kind of memory. Interpolated over
    /// each triangle, it is the points per area as a share of what the radius alone would give.
    const float* density = nullptr;
    /// Points whose normals are over 135 degrees apart ignore each other, so that each side of a
    /// thin sheet is filled as if the other were not there.
    bool is_two_sided = false;
};

/// The inside of a closed mesh. Bodies that overlap are joined if their faces wind consistently.
struct Solid {
    Mesh mesh{};
    /// Points keep at least this far from every triangle.
    double inset = 0;
    /// Only the part in this box is filled, and maps are stretched over it. The default is the
    /// mesh's bounds.
    std::optional<Box3> box = std::nullopt;
};

using Domain3 = std::variant<Box3, Solid, Surface>;

/// A `Box3`, `Solid`, `Surface` or `Domain3`. Its type must be named, since braces alone mean a
/// `Box2`.
template <typename Domain>
concept InSpace = std::convertible_to<Domain, Domain3>;

/// Room for `capacity` indices, which the caller owns.
struct IndexSpan {
    std::uint64_t* data = nullptr;
    std::uint64_t capacity = 0;
    Memory memory = Memory::host;
};

}  // namespace dartfield
