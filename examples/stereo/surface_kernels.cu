// The kernels on either side of the sampler: one makes its density, and one lifts its points.
#include "examples/stereo/kernels.hpp"

namespace stereo {
namespace {

__global__ void find_density(const Surfaces surfaces, const View<float> density) {
    const auto x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const auto y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
    if (density.contains(x, y)) density(x, y) = surfaces.density_at(x, y);
}

__global__ void lift(const Surfaces surfaces, const dartfield::Point2<float>* points,
                     std::uint64_t count, Point3* cloud) {
    const std::uint64_t index = std::uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (index < count) cloud[index] = surfaces.lift(points[index][0], points[index][1]);
}

}  // namespace

void find_density_async(const Surfaces& surfaces, View<float> density, cudaStream_t stream) {
    const dim3 block(32, 8);
    find_density<<<grid_over(density, block.x, block.y), block, 0, stream>>>(surfaces, density);
    check(cudaGetLastError(), "launching find_density");
}

void lift_async(const Surfaces& surfaces, const dartfield::Point2<float>* points,
                std::uint64_t count, Point3* cloud, cudaStream_t stream) {
    if (count == 0) return;
    const auto blocks = static_cast<unsigned int>((count + 127) / 128);
    lift<<<blocks, 128, 0, stream>>>(surfaces, points, count, cloud);
    check(cudaGetLastError(), "launching lift");
}

}  // namespace stereo
