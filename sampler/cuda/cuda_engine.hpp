// The cuda backend, as the rest of the library sees it: no CUDA type appears here.
#pragma once

#include <memory>

#include "sampler/engine.hpp"

namespace dartfield::detail {

/// Starts CUDA on the current device, which the engine then stays with. Throws
/// `BackendUnavailable` with the reason if there is no usable device, driver or toolkit.
///
/// Lists start with room for `entries_per_cell` and grow when a tile needs more.
[[nodiscard]] std::unique_ptr<Engine> make_cuda_engine(double entries_per_cell = 1.5);

}  // namespace dartfield::detail
