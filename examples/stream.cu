// Samples on a stream, and uses the points in a kernel of our own. The host waits only at the end.
#include <cuda_runtime.h>

#include <cstdint>
#include <cstdio>
#include <dartfield/dartfield.hpp>
#include <stdexcept>

namespace {

void check(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <typename Value>
Value* allocate(std::uint64_t count, cudaStream_t stream) {
    Value* values = nullptr;
    check(cudaMallocAsync(&values, count * sizeof(Value), stream));
    return values;
}

/// Each point inside the unit circle adds its share of the square's area.
__global__ void add_area(const dartfield::Point2<float>* points,
                         const dartfield::DeviceSummary* summary, double* area) {
    const std::uint64_t index = std::uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (index >= summary->count) return;
    const auto [x, y] = points[index];
    if (x * x + y * y < 1) atomicAdd(area, 4.0 / static_cast<double>(summary->count));
}

}  // namespace

int main() try {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreate(&stream));
    auto* const area = allocate<double>(1, stream);
    check(cudaMemsetAsync(area, 0, sizeof(double), stream));

    const dartfield::Box2 square{.low = {-1, -1}, .high = {1, 1}};
    const dartfield::Options options{.radius = 0.002, .boundary = dartfield::Boundary::periodic};
    const std::uint64_t room = dartfield::count_bound(square, options);
    auto* const points = allocate<dartfield::Point2<float>>(room, stream);
    auto* const summary = allocate<dartfield::DeviceSummary>(1, stream);

    dartfield::Sampler sampler;
    sampler.sample_async<float>(square, options, {points, room},
                                {.summary = summary, .stream = stream});
    add_area<<<(room + 255) / 256, 256, 0, stream>>>(points, summary, area);

    double pi = 0;
    check(cudaMemcpyAsync(&pi, area, sizeof pi, cudaMemcpyDeviceToHost, stream));
    for (void* memory : std::initializer_list<void*>{points, summary, area})
        check(cudaFreeAsync(memory, stream));
    check(cudaStreamSynchronize(stream));
    check(cudaStreamDestroy(stream));
    std::printf("pi is about %.5f\n", pi);
} catch (const std::exception& error) {
    std::printf("Cannot run: %s\n", error.what());
    return 1;
}
