// The cuda backend, as the rest of the library sees it: no CUDA type appears here.
#pragma once

#include <memory>

#include "sampler/engine.hpp"

namespace dartfield::detail {

/// The room that a batch starts with. One that needs more is sampled again.
struct CudaRoom {
    /// The length of a tile's lists, for each of its cells.
    double records_per_cell = 1.5;
    int late_points = 1 << 17;
};

/// Starts CUDA on the current device, which the engine then stays with. Throws
/// `BackendUnavailable` with the reason if there is no usable device, driver or toolkit.
[[nodiscard]] std::unique_ptr<Engine> make_cuda_engine(CudaRoom room = {});

}  // namespace dartfield::detail
