#include "sampler/cuda/cuda_composer.cuh"

#include "sampler/compose/compose.hpp"

namespace dartfield::detail {
namespace cuda {

Outcome CudaComposer::run(const Job& job, Engine& engine, const Room& room) {
    Room checked = room;
    checked.provide = [&](std::uint64_t points) { return check_output(room.provide(points)); };
    return on_device("dartfield compose", job.options(),
                     [&] { return compose(executor_, job, engine, checked); });
}

Output CudaComposer::check_output(const Output& output) const {
    if (!output.points.on_device || output.points.capacity == 0) return output;
    check_is_on_device(output.points.data, device_, "the buffer");
    if (output.radii != nullptr) check_is_on_device(output.radii, device_, "the column of radii");
    if (output.classes != nullptr)
        check_is_on_device(output.classes, device_, "the column of classes");
    return output;
}

}  // namespace cuda

std::unique_ptr<Composer> make_cuda_composer(int device) {
    const cuda::DeviceScope scope(device);
    return std::make_unique<cuda::CudaComposer>();
}

}  // namespace dartfield::detail
