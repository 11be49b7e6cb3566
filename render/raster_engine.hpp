// The raster backend: it finds a context and a route, and solves a batch's tiles one after another.
#pragma once

#include <memory>
#include <optional>

#include "dartfield/gl.hpp"
#include "sampler/engine.hpp"

namespace dartfield::detail::gl {

enum class Route : std::uint8_t {
    /// CUDA interop if the context is on a CUDA device, and otherwise the host.
    best,
    host,
};

/// Throws `BackendUnavailable` if there is no such context, or it is not on the given CUDA device.
[[nodiscard]] std::unique_ptr<Engine> make_raster_engine(dartfield::gl::Context context,
                                                         std::optional<int> device,
                                                         Route route = Route::best);

}  // namespace dartfield::detail::gl
