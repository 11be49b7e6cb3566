#include "sampler/engines.hpp"

#include "sampler/threads.hpp"

namespace dartfield::detail {
namespace {

// Round figures for choosing a backend. They only have to be right to a factor of two or so.
constexpr double cpu_points_per_second = 8e6;  // For each thread.
constexpr double cuda_points_per_second = 8e8;
constexpr double cuda_call_seconds = 1.5e-4;
constexpr double cuda_start_seconds = 0.35;

}  // namespace

Engine& Engines::get(Backend backend, const Options& options) {
    Engine* engine = &cpu_;
    if (backend == Backend::cuda) engine = &cuda(options.device);
    if (backend == Backend::raster) engine = &raster(options.device);
    engine->use_threads(thread_count(options.threads));
    engine->watch(options.stop);
    return *engine;
}

Composer& Engines::composer_for(const Engine& engine) {
    const std::optional<int> device = engine.device();
    std::unique_ptr<Composer>& composer = composers_[device];
    if (!composer) composer = device ? make_cuda_composer(*device) : make_cpu_composer();
    return *composer;
}

StreamEngine& Engines::cuda_for(CUstream_st* stream, std::optional<int> device) {
    if (!cuda_.contains(find_cuda_device(device))) refuse_cold_capture(stream);
    return cuda(device);
}

StreamEngine& Engines::cuda(std::optional<int> device) {
    const int found = find_cuda_device(device);
    if (!cuda_.contains(found)) cuda_.emplace(found, make_cuda_engine(found));
    return *cuda_.at(found);
}

Engine& Engines::raster(std::optional<int> device) {
    if (!make_raster_) {
        throw BackendUnavailable(
            "this sampler has no OpenGL, so raster cannot run: build with GL, and from C++ use "
            "gl::make_sampler");
    }
    for (const auto& [named, engine] : raster_) {
        if (device && engine->device() == device) return *engine;
    }
    if (!raster_.contains(device)) raster_.emplace(device, make_raster_(device));
    return *raster_.at(device);
}

BackendStatus Engines::status(Backend backend) {
    try {
        return {backend, true, get(backend, {}).description()};
    } catch (const Error& error) {
        return {backend, false, error.what()};
    }
}

Backend Engines::quicker_for(double points, const Options& options) {
    const double saving = points / (cpu_points_per_second * thread_count(options.threads)) -
                          (cuda_call_seconds + points / cuda_points_per_second);
    if (saving <= 0 || has_no_cuda_) return Backend::cpu;
    // CUDA is started once it would have paid for itself, in this call and those before it.
    missed_savings_ += saving;
    if (cuda_.empty() && missed_savings_ < cuda_start_seconds) return Backend::cpu;
    try {
        static_cast<void>(cuda(std::nullopt));
        return Backend::cuda;
    } catch (const Error&) {
        has_no_cuda_ = true;
        return Backend::cpu;
    }
}

}  // namespace dartfield::detail
