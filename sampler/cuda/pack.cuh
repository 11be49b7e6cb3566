// Turns a batch's grid into packed coordinates, in one pass of CUB's stream compaction.
#pragma once

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/tabulate_output_iterator.h>
#include <cub/device/device_select.cuh>

#include <cstddef>
#include <cstdint>

#include "dartfield/device.hpp"
#include "sampler/cuda/runtime.cuh"
#include "sampler/engine.hpp"

namespace dartfield::detail::cuda {

struct HoldsPoint {
    __host__ __device__ bool operator()(Offset word) const { return is_point(word); }
};

/// Writes the point of the grid's cell `index` at its `place` in the output.
struct WritePoint {
    Lattice lattice;
    Batch batch;
    const Offset* grid;
    Destination destination;
    /// If set, it has counted the points of earlier batches, and these go after them.
    const DeviceSummary* so_far = nullptr;

    __host__ __device__ void operator()(std::uint64_t place, int index) const {
        if (so_far != nullptr) place += so_far->needed;
        if (place >= destination.capacity) return;
        const auto [x, y] = batch.cell_at(index);
        const Site site = batch.site_at(x, y, grid[index]);
        if (destination.precision == Precision::float32) {
            static_cast<Point2<float>*>(destination.data)[place] = lattice.point<float>(site);
        } else {
            static_cast<Point2<double>*>(destination.data)[place] = lattice.point<double>(site);
        }
    }
};

/// Writes as many points as fit to device memory, and their full number to `count` on the device.
/// `reserve(bytes)` gives scratch memory.
template <typename Reserve>
void pack_points_async(const WritePoint& write, int* count, Reserve reserve, cudaStream_t stream) {
    const thrust::counting_iterator<int> indices(0);
    const auto points = thrust::make_tabulate_output_iterator(write);
    std::size_t scratch_bytes = 0;
    const auto select = [&](void* scratch) {
        check(cub::DeviceSelect::FlaggedIf(scratch, scratch_bytes, indices, write.grid, points,
                                           count, write.batch.cell_count(), HoldsPoint{}, stream),
              "packing points");
    };
    select(nullptr);  // Only sets `scratch_bytes`.
    select(reserve(scratch_bytes));
}

}  // namespace dartfield::detail::cuda
