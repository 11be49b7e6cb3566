// One tile by rasterizer and stepper: throw, resolve, draw, compact, until nothing is left.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "render/bridge.hpp"
#include "render/coverage_rasterizer.hpp"
#include "render/recorder.hpp"

namespace dartfield::detail::gl {

/// Its context, and its bridge's device, must be current at every call.
class RasterSolver {
public:
    /// With a recorder, the bridge must be the host's.
    explicit RasterSolver(Bridge& bridge, Recorder* recorder = nullptr)
        : bridge_(bridge), recorder_(recorder), stepper_(bridge.make_stepper()) {}

    [[nodiscard]] Stepper& stepper() const { return *stepper_; }

    /// Stores the tile's share of the batch, adds its late points, and returns its seam sum.
    /// Nothing is mapped when it returns or throws.
    [[nodiscard]] std::uint64_t solve(const Task& task, int tile_index,
                                      std::vector<LatePoint>& late);

private:
    struct Buffer {
        GLuint name = 0;
        std::size_t bytes = 0;
    };
    using Lease = std::unique_ptr<Mapped>;

    void prepare(const Task& task, const Tile& tile);
    void reserve(int number, std::size_t bytes);
    /// Room for a list that has been counted. Growing maps everything anew.
    template <typename Item>
    [[nodiscard]] Item* room_for(Lease& mapped, int number, std::size_t count);
    void draw_new_points(Lease& mapped, Round round, const Metric& metric);

    Bridge& bridge_;
    Recorder* recorder_;
    std::unique_ptr<Stepper> stepper_;
    CoverageRasterizer rasterizer_;
    Canvas canvas_;
    std::array<int, 2> texture_size_{};
    std::array<Buffer, buffer_count> buffers_{};
};

}  // namespace dartfield::detail::gl
