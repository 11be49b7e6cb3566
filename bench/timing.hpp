// How a job is timed, whatever its points go into.
#pragma once

#include <functional>

#include "bench/bench.hpp"
#include "dartfield/dartfield.hpp"

namespace dartfield::bench {

/// Runs once to warm up, and then at least three times and for at least half a second, each time
/// with a new seed. `run` returns the number of points.
[[nodiscard]] Row median_of_runs(Options options,
                                 const std::function<std::uint64_t(const Options&)>& run);

/// Each of these times one kind of destination. Those that need CUDA or GL exist only with them.
using TimeJob = Row(Sampler& sampler, const Box2& box, const Options& options);

TimeJob into_reused_host_memory;
TimeJob into_new_host_memory;
TimeJob into_device_memory;
TimeJob by_graph_launch;
TimeJob into_gl_buffer;

}  // namespace dartfield::bench
