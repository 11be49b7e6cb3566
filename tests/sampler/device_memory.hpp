// Helpers for tests that have a CUDA device.
#pragma once

#include <vector>

#include "sampler/cuda/runtime.cuh"
#include "tests/sampler/subject.hpp"

namespace dartfield::test {

using detail::cuda::DeviceBuffer;

template <Coordinate Real>
std::vector<Point2<Real>> download(const Point2<Real>* points, std::size_t count) {
    std::vector<Point2<Real>> copy(count);
    REQUIRE(cudaMemcpy(copy.data(), points, count * sizeof *points, cudaMemcpyDeviceToHost) ==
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
