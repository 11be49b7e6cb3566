// Runs a job of any kind on the backend that suits it, and times it.
#pragma once

#include <functional>
#include <utility>

#include "sampler/call.hpp"
#include "sampler/engines.hpp"

namespace dartfield::detail {

/// What the choice of a backend depends on, besides the options.
struct Demands {
    /// Whether an input or an output is on the device.
    bool uses_device_memory = false;
    /// The points of a plain box that would take as long. Only `automatic` asks.
    std::function<double()> work;
};

class Dispatcher {
public:
    explicit Dispatcher(RasterFactory make_raster) : engines_(std::move(make_raster)) {}

    [[nodiscard]] Engines& engines() { return engines_; }

    /// Calls `job` once the caller's stream is idle, for options that have been validated. If
    /// `automatic` chose a GPU that turns out to be full, it calls it again with the CPU's engine.
    Summary run(const Options& options, const Demands& demands,
                const std::function<Outcome(Engine&)>& job);
    /// The same for a job that needs only a composer.
    Summary compose(const Options& options, const Demands& demands,
                    const std::function<Outcome(Composer&)>& job);

private:
    Outcome run_on(Backend backend, bool needs_device, const Options& options,
                   const std::function<Outcome(Engine&)>& job);

    Engines engines_;
};

}  // namespace dartfield::detail
