// What every kind of job tells its caller, while it runs and when it ends.
#pragma once

#include <cstdint>

#include "dartfield/error.hpp"
#include "dartfield/request.hpp"

namespace dartfield::detail {

struct Outcome {
    /// It exceeds the destination's capacity if some points did not fit.
    std::uint64_t count;
    double radius;
};

/// Reports progress, and throws `Cancelled` if a stop has been requested.
inline void checkpoint(const Options& options, double share_done) {
    if (options.stop.stop_requested()) throw Cancelled();
    if (options.progress) options.progress(share_done);
}

}  // namespace dartfield::detail
