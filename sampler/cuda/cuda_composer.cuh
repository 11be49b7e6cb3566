// The composer of the cuda backend.
#pragma once

#include <nvtx3/nvtx3.hpp>

#include "sampler/compose/composer.hpp"
#include "sampler/cuda/cuda_executor.cuh"

namespace dartfield::detail::cuda {

/// Made with its device current.
class CudaComposer final : public Composer {
public:
    [[nodiscard]] Outcome run(const Job& job, Engine& engine, const Room& room) override;
    [[nodiscard]] Outcome fill_space(const space::SpaceJob& job,
                                     const space::ProvideTable& provide) override;
    [[nodiscard]] Outcome thin(const ThinJob& job) override;

private:
    /// Calls `work()` with the device current and the executor ready. `stage` names it in profiles.
    template <typename Work>
    [[nodiscard]] Outcome on_device(const char* stage, const Options& options, Work work) {
        const nvtx3::scoped_range range(stage);
        const DeviceScope scope(device_);
        executor_.begin(options);
        try {
            const Outcome outcome = work();
            executor_.end();
            return outcome;
        } catch (...) {
            executor_.end();
            // The call may have taken all that the device has.
            executor_.release();
            throw;
        }
    }

    /// Throws `InvalidRequest` if it claims to be on the device, and is not.
    [[nodiscard]] Output check_output(const Output& output) const;

    int device_ = current_device();
    CudaExecutor executor_;
};

}  // namespace dartfield::detail::cuda
