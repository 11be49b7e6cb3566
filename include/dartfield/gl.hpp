// Dartfield with OpenGL: the raster backend, and sampling into a vertex buffer. Link
// `dartfield::gl`. Both need OpenGL 4.5, and leave the caller's GL state as they found it.
#pragma once

#include <memory>

#include "dartfield/dartfield.hpp"

namespace dartfield::gl {

/// Where the raster backend draws.
enum class Context : std::uint8_t {
    /// In an EGL context of the sampler's own, which needs no display.
    headless,
    /// In the one that is current at the first raster call. It must be current at later ones, and
    /// when the sampler is destroyed; otherwise the sampler's GL objects last until it ends.
    current,
};

/// A sampler that has `Backend::raster` too. It touches GL only when that backend is asked for,
/// and throws `BackendUnavailable` then if there is no context or it is too old.
[[nodiscard]] Sampler make_sampler(Context context = Context::headless);

/// Tries `cuda`, `cpu` and `raster`: headless, or failing that in the current context.
[[nodiscard]] std::vector<BackendStatus> backends();

/// Names of GL buffers that the caller owns.
struct DrawBuffers {
    /// Takes packed points from its start. `count_bound` points always fit.
    unsigned int vertices = 0;
    /// If not 0, its first 16 bytes take a command for `glDrawArraysIndirect`.
    unsigned int command = 0;
    /// If 0, the command draws a vertex for each point. Otherwise it draws an instance for each,
    /// of this many vertices.
    unsigned int instance_vertices = 0;
};

/// Fills the caller's buffers, in the context that is current now and at every later call.
///
/// Where that context is on the request's CUDA device, points go straight into the buffer, which
/// is registered once and is mapped only during a call. Elsewhere they go through the host. Destroy
/// the target before deleting a buffer or giving it new storage.
class VertexTarget {
public:
    /// Throws `BackendUnavailable` if there is no context or it is too old, and `InvalidRequest`
    /// if a name is not a buffer or the command has no room.
    explicit VertexTarget(const DrawBuffers& buffers);
    VertexTarget(VertexTarget&& other) noexcept;
    VertexTarget& operator=(VertexTarget&& other) noexcept;
    VertexTarget(const VertexTarget&) = delete;
    VertexTarget& operator=(const VertexTarget&) = delete;
    ~VertexTarget();

    /// GL commands issued after it returns see the points. It throws what `Sampler::sample_into`
    /// does, a buffer that is too small included, and the command then draws nothing.
    template <Coordinate Real = float>
    Summary fill(Sampler& sampler, const Box2& box, const Options& options);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace dartfield::gl
