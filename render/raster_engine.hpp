// The raster backend: it finds a context and a route, and solves a batch's tiles one after another.
#pragma once

#include <memory>
#include <optional>

#include "dartfield/gl.hpp"
#include "sampler/engine.hpp"

namespace dartfield::detail::gl {

class Recorder;

enum class Route : std::uint8_t {
    /// CUDA interop if the context is on a CUDA device, and otherwise the host.
    best,
    host,
};

/// Throws `BackendUnavailable` if there is no such context, or it is not on the given CUDA device.
/// A recorder needs the route through the host, and must outlive the engine.
[[nodiscard]] std::unique_ptr<Engine> make_raster_engine(dartfield::gl::Context context,
                                                         std::optional<int> device,
                                                         Route route = Route::best,
                                                         Recorder* recorder = nullptr);

}  // namespace dartfield::detail::gl
