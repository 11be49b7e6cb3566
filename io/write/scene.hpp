// Pictures of points in space: shaded balls, seen from above at a slant, with z up.
#pragma once

#include <functional>
#include <optional>

#include "dartfield/space.hpp"
#include "io/write/output_file.hpp"

namespace dartfield::io {

/// All that is viewed is in host memory.
struct Scene {
    /// In space, with finite coordinates.
    Cloud points{};
    /// A box is drawn by its edges, a surface beneath its points and a solid faintly behind them.
    /// Without one, the picture shows the bounds of the points.
    std::optional<Domain3> domain = std::nullopt;
    /// The least distance between the points, which sizes the balls.
    double radius = 0;
    /// As in `WriteOptions`.
    int threads = 0;
    std::function<void(double)> progress = nullptr;
};

/// Both throw `InvalidRequest` unless the radius and the domain are valid.
void write_scene_png(OutputFile& file, const Scene& scene);
void write_scene_svg(OutputFile& file, const Scene& scene);

}  // namespace dartfield::io
