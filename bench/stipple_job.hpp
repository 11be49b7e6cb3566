// The stippling job of `dartfield bench`.
#pragma once

#include "bench/timing.hpp"

namespace dartfield::bench {

/// Reads a JPEG of 12 megapixels, stipples it with a new sampler, and writes the dots as an SVG in
/// pen order. The options give the count; the sampler and the box are not used.
TimeJob photograph_to_svg;

}  // namespace dartfield::bench
