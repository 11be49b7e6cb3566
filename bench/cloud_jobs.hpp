// The thinning jobs of `dartfield bench`. Each keeps about one point in twenty.
#pragma once

#include "bench/timing.hpp"

namespace dartfield::bench {

// The options' count is the size of the cloud, and so is the row's. The box is not used.

/// Hills in float64 map coordinates, in the order of a scanner's lines.
TimeJob thin_scan;
/// A cube of float32 points, in no order.
TimeJob thin_volume;

/// The same with the cloud and the indices in device memory. They exist only with CUDA.
TimeJob thin_scan_on_device;
TimeJob thin_volume_on_device;

}  // namespace dartfield::bench
