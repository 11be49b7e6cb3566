#include "sampler/cloud/thin/thin.hpp"
#include "sampler/cuda/cuda_composer.cuh"

namespace dartfield::detail::cuda {

Outcome CudaComposer::thin(const ThinJob& job) {
    ThinJob checked = job;
    checked.provide = [&](std::uint64_t count) {
        const IndexSpan out = job.provide(count);
        if (out.memory == Memory::device) {
            check_is_on_device(out.data, device_, "the buffer");
            check_is_on_device(out.data + count - 1, device_, "the end of the buffer");
        }
        return out;
    };
    return on_device("dartfield thin", job.options,
                     [&] { return thinning::run(executor_, checked); });
}

}  // namespace dartfield::detail::cuda
