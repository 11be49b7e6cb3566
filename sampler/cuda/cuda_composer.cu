#include <nvtx3/nvtx3.hpp>

#include "sampler/compose/compose.hpp"
#include "sampler/compose/composer.hpp"
#include "sampler/cuda/cuda_executor.cuh"

namespace dartfield::detail {
namespace cuda {
namespace {

/// Made with its device current.
class CudaComposer : public Composer {
public:
    [[nodiscard]] Outcome run(const Job& job, Engine& engine, const Room& room) override {
        const nvtx3::scoped_range range("dartfield compose");
        const DeviceScope scope(device_);
        Room checked = room;
        checked.provide = [&](std::uint64_t points) { return check_output(room.provide(points)); };
        executor_.begin(job.options());
        try {
            const Outcome outcome = compose(executor_, job, engine, checked);
            executor_.end();
            return outcome;
        } catch (...) {
            executor_.end();
            // The call may have taken all that the device has.
            executor_.release();
            throw;
        }
    }

private:
    [[nodiscard]] Output check_output(const Output& output) const {
        if (!output.points.on_device || output.points.capacity == 0) return output;
        check_is_on_device(output.points.data, device_, "the buffer");
        if (output.radii != nullptr)
            check_is_on_device(output.radii, device_, "the column of radii");
        if (output.classes != nullptr)
            check_is_on_device(output.classes, device_, "the column of classes");
        return output;
    }

    int device_ = current_device();
    CudaExecutor executor_;
};

}  // namespace
}  // namespace cuda

std::unique_ptr<Composer> make_cuda_composer(int device) {
    const cuda::DeviceScope scope(device);
    return std::make_unique<cuda::CudaComposer>();
}

}  // namespace dartfield::detail
