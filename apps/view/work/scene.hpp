// A finished sample, as the worker hands it to the window. Nothing in it changes after that.
#pragma once

#include <limits>
#include <memory>
#include <optional>

#include "apps/view/work/inputs.hpp"
#include "dartfield/analyze.hpp"
#include "dartfield/gl.hpp"

namespace dartfield::view {

/// Packed points in GL buffers, which both threads' contexts share.
struct PointBuffers {
    unsigned int points = 0;
    /// 0 if there is no such column.
    unsigned int radii = 0;
    unsigned int classes = 0;
    int dimension = 2;
    bool is_float32 = false;

    [[nodiscard]] int real_bytes() const { return is_float32 ? 4 : 8; }
};

struct Scene {
    /// With its dropped file and its spacing settled.
    Request request;
    std::shared_ptr<const Inputs> inputs;
    Task task;
    Summary summary{};
    /// From the request to buffers that GL can draw from.
    double seconds = 0;
    PointBuffers buffers{};
    /// The worker leaves the buffers alone for as long as this is held.
    std::shared_ptr<const void> lease{};
    std::optional<gl::Recording> recording{};
};

/// What the independent checker says of a scene, or of its first points.
struct Figures {
    double least_distance = std::numeric_limits<double>::infinity();
    /// None in a polygon or a mask, or beside fixed points in the plane, which it knows nothing of.
    std::optional<double> largest_gap{};
    Point3<double> gap_place{};
    std::optional<Analysis> analysis{};
    /// The scene's.
    double radius = 1;
};

}  // namespace dartfield::view
