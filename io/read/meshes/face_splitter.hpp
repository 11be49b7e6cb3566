// Splits a face into triangles that lie inside it, by clipping ears (Meisters, "Polygons Have
// Ears", 1975).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "dartfield/space.hpp"

namespace dartfield::io {

/// At worst the time grows with the square of this.
inline constexpr std::size_t max_concave_corners = 100'000;

/// Keeps its working memory from face to face.
class FaceSplitter {
public:
    explicit FaceSplitter(std::span<const Point3<double>> vertices) : vertices_(vertices) {}

    /// Takes a face as a fan around its first corner, and rewrites the triangles if any would leave
    /// the face or have no area. A bent face is judged as seen along its mean normal, and what is
    /// left of one that crosses itself stays a fan. Returns false if it has too many corners.
    bool split(std::span<Triangle> fan);

private:
    struct Corner {
        std::uint32_t vertex = 0;
        /// In a view where the face runs anticlockwise.
        Point2<double> place{};
        std::size_t before = 0;
        std::size_t after = 0;
        /// Its latest place in `candidates_`, if it has been queued again.
        std::size_t due = 0;
        bool is_clipped = false;
    };

    void project(std::span<const Triangle> fan);
    [[nodiscard]] bool is_fan_inside() const;
    void find_dents();
    [[nodiscard]] bool is_ear(const Corner& tip) const;
    void clip_ears(std::span<Triangle> out);

    std::span<const Point3<double>> vertices_;
    std::vector<Corner> corners_;
    /// The corners that are not convex, sorted along `long_axis_`. Only they can spoil an ear.
    std::vector<std::size_t> dents_;
    int long_axis_ = 0;
    std::vector<std::size_t> candidates_;
};

}  // namespace dartfield::io
