// Helpers for tests that have a CUDA device.
#pragma once

#include <vector>

#include "sampler/cuda/runtime.cuh"
#include "tests/sampler/subject.hpp"

namespace dartfield::test {

using detail::cuda::DeviceBuffer;

template <typename Value>
std::vector<Value> download(const Value* values, std::size_t count) {
    std::vector<Value> copy(count);
    REQUIRE(cudaMemcpy(copy.data(), values, count * sizeof *values, cudaMemcpyDeviceToHost) ==
            cudaSuccess);
    return copy;
}

inline std::size_t free_device_bytes() {
    std::size_t free = 0;
    std::size_t total = 0;
    REQUIRE(cudaMemGetInfo(&free, &total) == cudaSuccess);
    return free;
}

}  // namespace dartfield::test
