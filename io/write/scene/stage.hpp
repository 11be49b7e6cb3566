// What a picture of 3D points shows, and where. SVG and PNG share it, and so look alike.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "dartfield/io.hpp"
#include "io/write/point_view.hpp"
#include "io/write/scene/camera.hpp"
#include "io/write/scene/guides.hpp"
#include "sampler/parallel/input.hpp"

namespace dartfield::io {

class Stage {
public:
    /// Throws `InvalidRequest` unless the radius and the domain are valid.
    Stage(PointView points, const WriteOptions& options);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }

    [[nodiscard]] const PointView& points() const { return points_; }
    [[nodiscard]] double ball_radius() const { return ball_radius_; }
    [[nodiscard]] Seen ball(std::size_t index) const { return camera_(point(index)); }
    /// From 0 at the bottom of the domain to 1 at its top.
    [[nodiscard]] double elevation(std::size_t index) const;

    /// A surface hides the points behind it, and a solid's mesh lies behind all of them.
    [[nodiscard]] bool is_surface() const { return is_surface_; }
    [[nodiscard]] std::size_t triangle_count() const { return triangles_.size(); }
    [[nodiscard]] std::array<Seen, 3> triangle(std::size_t index) const {
        const auto [a, b, c] = triangles_[index];
        return {camera_(vertex(a)), camera_(vertex(b)), camera_(vertex(c))};
    }

    [[nodiscard]] std::span<const Line> lines() const { return lines_; }

private:
    [[nodiscard]] Point3<double> point(std::size_t index) const {
        return {points_.coordinate(index, 0), points_.coordinate(index, 1),
                points_.coordinate(index, 2)};
    }
    [[nodiscard]] Point3<double> vertex(std::size_t index) const {
        return {vertices_.at(index, 0), vertices_.at(index, 1), vertices_.at(index, 2)};
    }

    /// The bounds of the mesh, or else of the points, after `transform`.
    template <typename Transform>
    [[nodiscard]] Box3 bounds(const Transform& transform) const;
    void take_mesh(const Mesh& mesh);
    /// `seen` holds what is to be shown, as the camera sees it so far.
    void fit(const Box3& seen, double radius);
    void size_balls(double wanted_radius);

    PointView points_;
    detail::CloudView vertices_{};
    std::span<const Triangle> triangles_;
    bool is_surface_ = false;
    Box3 box_;
    Camera camera_{{}, false};
    int width_ = 0;
    int height_ = 0;
    double ball_radius_ = 0;
    std::vector<Line> lines_;
};

/// Reports the progress of one half of the work, 0 or 1, as that of the whole.
[[nodiscard]] inline std::function<void(double)> progress_of_half(const WriteOptions& options,
                                                                  int half) {
    if (!options.progress) return nullptr;
    return [&options, half](double share) { options.progress((half + share) / 2); };
}

}  // namespace dartfield::io
