// Draws dots, shapes and pictures through a camera, into the framebuffer that is bound.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "apps/view/camera.hpp"
#include "apps/view/palette.hpp"
#include "apps/view/work/scene.hpp"
#include "render/objects.hpp"

namespace dartfield::view {

using detail::gl::Object;

/// Float64 points in a buffer of their own.
struct Vertices {
    Object buffer;
    std::size_t count = 0;
    int dimension = 2;

    Vertices() = default;
    template <typename Point>
    explicit Vertices(std::span<const Point> points)
        : count(points.size()), dimension(std::tuple_size_v<Point>) {
        if (count > 0) buffer = detail::gl::make_buffer(points.size_bytes(), points.data(), 0);
    }

    [[nodiscard]] PointBuffers view() const {
        return {.points = buffer.name(), .dimension = dimension};
    }
};

/// Of the first `count` points, one in `step`, from `first` on.
struct Share {
    static constexpr int most_step = 64;

    std::size_t count = 0;
    int first = 0;
    int step = 1;
};

struct DotStyle {
    Colour colour{};
    /// In the units of the points.
    double radius = 0;
    /// If it is above 0 and they have radii of their own, this share of those is used instead.
    float own_share = 0;
    /// These two are in pixels.
    float least_radius = 0;
    float rim = 0;
    /// The opacity inside the rim.
    float fill = 1;
    /// For a rectangle, as shares of the radius.
    std::array<float, 2> half_sides{};
    bool is_ball = false;
};

class Brush {
public:
    Brush();

    /// `depth` is how far from the middle anything may be, toward the eye or away.
    void aim(const Camera& camera, double depth);
    /// Balls and triangles are cut off beyond a coordinate.
    void cut(int axis, double coordinate);

    void dots(const PointBuffers& buffers, Share share, const DotStyle& style);
    void lines(const Vertices& ends, const Colour& colour);
    void triangles(const Vertices& vertices, const Object& indices, std::size_t count,
                   const Colour& colour);
    /// Its opacity is a texel times `levels[0]`, plus `levels[1]`.
    void picture(const Box2& box, GLuint texture, const Colour& colour,
                 std::array<float, 2> levels);
    void rectangle(const Box2& box, const Colour& colour) { picture(box, 0, colour, {0, 1}); }

private:
    struct Sources {
        const char* vertex;
        const char* fragment;
        const char* geometry = nullptr;
        bool is_ball = false;
    };

    void use(const Sources& sources, const PointBuffers& buffers, const Colour& colour);
    void feed(const PointBuffers& buffers, Share share) const;

    Camera camera_;
    double depth_ = 1;
    std::array<float, 4> slice_{};
    Object vertex_array_;
    /// Each variant is compiled when it is first needed.
    std::map<std::pair<const char*, std::string>, Object> programs_;
};

}  // namespace dartfield::view
