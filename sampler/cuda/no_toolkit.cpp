// Stands in for the cuda backend in a build without the CUDA toolkit.
#include "dartfield/error.hpp"
#include "sampler/cuda/cuda_engine.hpp"

namespace dartfield::detail {

std::unique_ptr<Engine> make_cuda_engine(CudaRoom /*room*/) {
    throw BackendUnavailable(
        "this build has no cuda backend: install CUDA 12.8 or later and build again, or use cpu");
}

}  // namespace dartfield::detail
