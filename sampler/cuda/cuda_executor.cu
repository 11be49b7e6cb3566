#include "sampler/cuda/cuda_executor.cuh"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_select.cuh>

#include "sampler/cuda/leaf_kernels.cuh"

namespace dartfield::detail::cuda {

void CudaExecutor::run_step(LeafStep step, const FieldRound& state, std::size_t leaves) const {
    if (leaves > 0) launch_step(step, state, static_cast<Index>(leaves), stream_);
}

Array<Index> CudaExecutor::flagged(const std::uint8_t* flags, std::size_t count) {
    Array<Index> indices(*this, count);
    if (count == 0) return indices;
    run_cub([&](void* scratch, std::size_t& bytes) {
        return cub::DeviceSelect::Flagged(scratch, bytes, thrust::counting_iterator<Index>(0),
                                          flags, indices.data(), results<Index>(),
                                          static_cast<std::int64_t>(count), stream_);
    });
    wait();
    indices.shorten(*results<Index>());
    return indices;
}

void CudaExecutor::sort(Array<std::uint64_t>& keys, Array<Index>& values, int bits) {
    Array<std::uint64_t> other_keys(*this, keys.size());
    Array<Index> other_values(*this, keys.size());
    cub::DoubleBuffer<std::uint64_t> both_keys(keys.data(), other_keys.data());
    cub::DoubleBuffer<Index> both_values(values.data(), other_values.data());
    run_cub([&](void* scratch, std::size_t& bytes) {
        return cub::DeviceRadixSort::SortPairs(scratch, bytes, both_keys, both_values,
                                               static_cast<Index>(keys.size()), 0, bits, stream_);
    });
    if (both_keys.selector != 0) std::swap(keys, other_keys);
    if (both_values.selector != 0) std::swap(values, other_values);
}

}  // namespace dartfield::detail::cuda
