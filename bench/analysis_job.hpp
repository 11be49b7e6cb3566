// The analysis job of `dartfield bench`.
#pragma once

#include "bench/timing.hpp"

namespace dartfield::bench {

/// Analyzes points that were sampled beforehand, and writes the report.
TimeJob analysis_to_png;

}  // namespace dartfield::bench
