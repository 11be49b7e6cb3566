#include "sampler/dispatcher.hpp"

#include <chrono>
#include <new>

#include "sampler/validate.hpp"

namespace dartfield::detail {

Summary Dispatcher::run(const Options& options, const Demands& demands,
                        const std::function<Outcome(Engine&)>& job) {
    const auto start = std::chrono::steady_clock::now();
    if (demands.uses_device_memory && options.backend == Backend::cpu) {
        throw InvalidRequest("the cpu backend cannot use device memory: use cuda or auto");
    }
    const bool needs_device =
        demands.uses_device_memory || options.stream != nullptr || has_device_map(options);
    Backend backend = options.backend;
    if (backend == Backend::automatic && (needs_device || options.device)) backend = Backend::cuda;
    const bool is_choice_ours = backend == Backend::automatic;
    if (is_choice_ours) backend = engines_.quicker_for(demands.work(), options);

    Outcome outcome{};
    try {
        outcome = run_on(backend, needs_device, options, job);
    } catch (const OutOfMemory&) {
        // Another program may have filled the GPU. The CPU gives the same points.
        if (!is_choice_ours || backend != Backend::cuda) throw;
        backend = Backend::cpu;
        outcome = run_on(backend, needs_device, options, job);
    }
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    return {outcome.count, outcome.radius, backend, time.count()};
}

Summary Dispatcher::compose(const Options& options, const Demands& demands,
                            const std::function<Outcome(Composer&)>& job) {
    return run(options, demands,
               [&](Engine& engine) { return job(engines_.composer_for(engine)); });
}

Outcome Dispatcher::run_on(Backend backend, bool needs_device, const Options& options,
                           const std::function<Outcome(Engine&)>& job) {
    try {
        Engine& engine = engines_.get(backend, options);
        if (needs_device && !engine.device()) {
            throw BackendUnavailable(
                "the GL context is on no CUDA device, so raster cannot use device memory or a "
                "stream: use cuda");
        }
        checkpoint(options, 0);
        if (options.stream != nullptr) wait_for_stream(options.stream, *engine.device());
        return job(engine);
    } catch (const std::bad_alloc&) {
        throw OutOfMemory("out of working memory: free some, or use fewer threads");
    }
}

}  // namespace dartfield::detail
