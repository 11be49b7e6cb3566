// A sampler's backends: each is started when it is first needed, and `automatic` picks among them.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "dartfield/dartfield.hpp"
#include "sampler/compose/composer.hpp"
#include "sampler/cpu/cpu_engine.hpp"
#include "sampler/cuda/cuda_engine.hpp"

namespace dartfield::detail {

class Engines {
public:
    explicit Engines(RasterFactory make_raster) : make_raster_(std::move(make_raster)) {}

    /// The engine of a backend other than `automatic`. Throws `BackendUnavailable`.
    [[nodiscard]] Engine& get(Backend backend, const Options& options);
    /// The composer that works in the same memory as an engine.
    [[nodiscard]] Composer& composer_for(const Engine& engine);
    /// The engine of `cuda`, for work on the caller's stream.
    [[nodiscard]] StreamEngine& cuda_for(CUstream_st* stream, std::optional<int> device);

    /// Starts the backend, if it can.
    [[nodiscard]] BackendStatus status(Backend backend);

    /// Which of `cuda` and `cpu` should bring this many points to the host first.
    [[nodiscard]] Backend quicker_for(double points, const Options& options);

private:
    [[nodiscard]] StreamEngine& cuda(std::optional<int> device);
    [[nodiscard]] Engine& raster(std::optional<int> device);

    CpuEngine cpu_;
    std::map<int, std::unique_ptr<StreamEngine>> cuda_;
    RasterFactory make_raster_;
    std::map<std::optional<int>, std::unique_ptr<Engine>> raster_;
    std::map<std::optional<int>, std::unique_ptr<Composer>> composers_;
    bool has_no_cuda_ = false;
    double missed_savings_ = 0;
};

}  // namespace dartfield::detail
