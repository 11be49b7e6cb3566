// How a stepper reaches the rasterizer's texture and lists: through CUDA interop where the context
// is on a CUDA device, and through the host everywhere else.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

#include "render/coverage_rasterizer.hpp"
#include "sampler/stepper/stepper.hpp"

namespace dartfield::detail::gl {

/// A bridge's buffers, by number. The empty lists of even and odd rounds are 0 and 1.
inline constexpr int dart_buffer = 2;
inline constexpr int result_buffer = 3;
inline constexpr int buffer_count = 4;

/// The texture and all the buffers, lent to the stepper until this is destroyed. GL must not touch
/// them meanwhile.
class Mapped {
public:
    Mapped() = default;
    Mapped(const Mapped&) = delete;
    Mapped& operator=(const Mapped&) = delete;
    virtual ~Mapped() = default;

    Coverage coverage;
    std::array<void*, buffer_count> buffers{};
};

/// Owns the texture and the buffers. Nothing may be mapped at any call.
class Bridge {
public:
    Bridge() = default;
    Bridge(const Bridge&) = delete;
    Bridge& operator=(const Bridge&) = delete;
    virtual ~Bridge() = default;

    [[nodiscard]] virtual std::unique_ptr<Stepper> make_stepper() const = 0;
    /// The most cells that a tile should have.
    [[nodiscard]] virtual int tile_cells() const = 0;
    /// Runs `work` with the stepper's device current, as every other call here needs.
    virtual void on_device(const std::function<void()>& work) const = 0;

    /// These replace what was there, and return the GL name.
    virtual GLuint make_texture(int width, int height) = 0;
    virtual GLuint make_buffer(int number, std::size_t bytes) = 0;

    /// Waits for what GL has drawn. The texture and every buffer must have been made.
    [[nodiscard]] virtual std::unique_ptr<Mapped> map(const Canvas& canvas) = 0;
};

[[nodiscard]] std::unique_ptr<Bridge> make_host_bridge();

/// The CUDA device that draws in the current context. There is none under Mesa, on another
/// vendor's GPU, or in a build without the toolkit.
[[nodiscard]] std::optional<int> cuda_device_of_context();

/// For the current context, on the device that `cuda_device_of_context` gave.
[[nodiscard]] std::unique_ptr<Bridge> make_cuda_bridge(int device);

}  // namespace dartfield::detail::gl
