// The timings behind `dartfield bench`.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "dartfield/request.hpp"

namespace dartfield::bench {

struct Settings {
    /// `automatic` times every backend that works.
    Backend backend = Backend::automatic;
    /// The CPU is timed on one thread and on this many; 0 means one for each core.
    int threads = 0;
    /// Larger jobs are left out.
    double max_points = 1e8;
};

struct Row {
    std::string job;
    Backend backend = Backend::cpu;
    int threads = 1;
    /// Of the run with the median time.
    std::uint64_t count = 0;
    double seconds = 0;
    int runs = 0;
};

/// Times each job on a warm sampler, with a new seed for every run, from the request to packed
/// float32 points. Reports each row when it is done. A named backend that cannot run throws
/// `BackendUnavailable` before any row.
void run(const Settings& settings, const std::function<void(const Row&)>& report);

}  // namespace dartfield::bench
