#include "render/raster_engine.hpp"

#include <algorithm>
#include <exception>
#include <functional>
#include <stdexcept>
#include <string>

#include "render/raster_solver.hpp"
#include "sampler/engines.hpp"

namespace dartfield::detail::gl {
namespace {

using dartfield::gl::Context;

/// In cells. Its texture is the largest that OpenGL 4.5 promises.
constexpr int largest_tile_side = 4096;

class RasterEngine : public Engine {
public:
    RasterEngine(Context where, std::optional<int> wanted_device, Route route, Recorder* recorder) {
        if (where == Context::headless) open_headless(wanted_device);
        const std::optional<HeadlessContext::Scope> scope = switch_context();
        context_ = require_context();
        enter_context(context_);

        device_ = route == Route::best ? cuda_device_of_context() : std::nullopt;
        if (wanted_device && device_ != wanted_device) {
            throw BackendUnavailable("the OpenGL context (" + renderer_name() +
                                     ") is not on CUDA device " + std::to_string(*wanted_device) +
                                     ": name no device, or use cuda");
        }
        bridge_ = device_ ? make_cuda_bridge(*device_) : make_host_bridge();
        bridge_->on_device([&] { solver_.emplace(*bridge_, recorder); });
        description_ = renderer_name() + ", with " + solver_->stepper().description();
        max_side_ = std::min(CoverageRasterizer::max_side() / texels_per_cell, largest_tile_side);
    }

    RasterEngine(const RasterEngine&) = delete;
    RasterEngine& operator=(const RasterEngine&) = delete;

    ~RasterEngine() override {
        try {
            const std::optional<HeadlessContext::Scope> scope = switch_context();
            bridge_->on_device([&] { solver_.reset(); });
            bridge_.reset();
        } catch (const std::exception&) {
            // The members go all the same, and a headless context takes its objects with it.
            solver_.reset();
        }
    }

    [[nodiscard]] std::string description() const override { return description_; }
    [[nodiscard]] std::optional<int> device() const override { return device_; }

    [[nodiscard]] TileLimits tile_limits() const override {
        return {.max_cells = bridge_->tile_cells(),
                .max_side = max_side_,
                .fixed_cost = bridge_->tile_cells() / 8};
    }

    [[nodiscard]] int batch_cells(const Destination& /*destination*/) const override {
        return 8 * bridge_->tile_cells();
    }

    [[nodiscard]] std::optional<std::uint64_t> run(const Task& task, const Destination& destination,
                                                   std::vector<LatePoint>& late) override {
        std::optional<std::uint64_t> count;
        work([&] {
            std::vector<LatePoint> new_late;
            std::uint64_t seam_sum = 0;
            for (int tile = 0; tile < task.tile_count(); ++tile) {
                throw_if_stopped();
                seam_sum += solver_->solve(task, tile, new_late);
            }
            if (seam_sum != 0) return;
            late.insert(late.end(), new_late.begin(), new_late.end());
            count = solver_->stepper().deliver(destination);
        });
        return count;
    }

    void flush() override {}
    void abandon() noexcept override {}

    void copy(std::span<const std::byte> points, const Destination& destination) override {
        work([&] { solver_->stepper().copy(points, destination); });
    }

private:
    /// With no device named, the thread's current one is preferred and any other will do.
    void open_headless(std::optional<int> wanted_device) {
        try {
            headless_.emplace(wanted_device ? *wanted_device : find_cuda_device(std::nullopt));
        } catch (const BackendUnavailable&) {
            if (wanted_device) throw;
            headless_.emplace();
        }
    }

    [[nodiscard]] std::optional<HeadlessContext::Scope> switch_context() const {
        if (!headless_) return std::nullopt;
        return std::optional<HeadlessContext::Scope>(std::in_place, *headless_);
    }

    /// Runs `action` in the engine's context and on its device, and gives the thread back as it
    /// was.
    void work(const std::function<void()>& action) {
        const std::optional<HeadlessContext::Scope> scope = switch_context();
        enter_context(context_);
        solver_->stepper().use_threads(threads());
        try {
            bridge_->on_device(action);
        } catch (const Error&) {
            throw;
        } catch (const std::runtime_error& error) {
            throw Error(std::string("Thrust failed: ") + error.what());
        }
    }

    std::optional<HeadlessContext> headless_;
    ContextHandle context_ = nullptr;
    std::optional<int> device_;
    std::unique_ptr<Bridge> bridge_;
    std::optional<RasterSolver> solver_;
    std::string description_;
    int max_side_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_raster_engine(Context context, std::optional<int> device, Route route,
                                           Recorder* recorder) {
    return std::make_unique<RasterEngine>(context, device, route, recorder);
}

}  // namespace dartfield::detail::gl

namespace dartfield::gl {
namespace {

detail::RasterFactory raster_in(Context context) {
    return [context](std::optional<int> device) {
        return detail::gl::make_raster_engine(context, device);
    };
}

}  // namespace

Sampler make_sampler(Context context) {
    return Sampler(raster_in(context));
}

std::vector<BackendStatus> backends() {
    std::vector<BackendStatus> all = dartfield::backends();
    const auto status_in = [](Context context) {
        return detail::Engines(raster_in(context)).status(Backend::raster);
    };
    all.push_back(status_in(Context::headless));
    if (!all.back().available && detail::gl::current_context() != nullptr)
        all.back() = status_in(Context::current);
    return all;
}

}  // namespace dartfield::gl
