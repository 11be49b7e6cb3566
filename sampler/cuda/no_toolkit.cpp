// Stands in for the cuda backend in a build without the CUDA toolkit.
#include "dartfield/error.hpp"
#include "sampler/compose/composer.hpp"
#include "sampler/cuda/cuda_engine.hpp"

namespace dartfield::detail {
namespace {

[[noreturn]] void refuse() {
    throw BackendUnavailable(
        "this build has no cuda backend: install CUDA 12.8 or later and build again, or use cpu");
}

}  // namespace

int find_cuda_device(std::optional<int> /*wanted*/) {
    refuse();
}

void refuse_cold_capture(CUstream_st* /*stream*/) {
    refuse();
}

std::unique_ptr<StreamEngine> make_cuda_engine(int /*device*/, CudaRoom /*room*/) {
    refuse();
}

std::unique_ptr<Composer> make_cuda_composer(int /*device*/) {
    refuse();
}

void wait_for_stream(CUstream_st* /*stream*/, int /*device*/) {
    refuse();
}

}  // namespace dartfield::detail
