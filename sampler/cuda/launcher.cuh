// Queues the kernels of a batch on a stream, and owns the memory that they work in.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "dartfield/device.hpp"
#include "sampler/cuda/pack.cuh"
#include "sampler/cuda/runtime.cuh"
#include "sampler/cuda/tile_kernel.cuh"

namespace dartfield::detail::cuda {

/// One try at the tiles of a batch.
struct Attempt {
    Task task;
    int list_capacity;
    /// The most records for all blocks together. Longer lists mean fewer blocks.
    std::size_t max_records;
    int late_capacity = 0;
    const std::uint64_t* added_seed = nullptr;
};

inline constexpr int max_attempts = 3;

inline CellLayout layout_of(const Task& task) {
    return CellLayout::for_tiles(task.tiling[0].tile_size, task.tiling[1].tile_size);
}

[[noreturn]] inline void refuse_to_allocate() {
    throw InvalidRequest(
        "the sampler would have to allocate while its stream is being captured: make the same call "
        "once before the capture");
}

/// Its device must be current at every call.
class Launcher {
public:
    Launcher() : limits_(load_kernels()) {
        const StampTable& table = stamp_table();
        check(cudaMemcpy(stamps_.reserve(table.size()), table.data(), sizeof table,
                         cudaMemcpyHostToDevice),
              "uploading the stamps");
        // From pageable memory the copy may still be under way, which a caller's stream cannot see.
        check(cudaStreamSynchronize(nullptr), "uploading the stamps");
        static_cast<void>(reports_.reserve(max_attempts));
    }

    [[nodiscard]] TileLimits tile_limits() const { return limits_; }
    [[nodiscard]] const LatePoint* late_points() const { return late_.data(); }

    /// Says whether what follows is being captured in a graph.
    void set_capturing(bool is_capturing) {
        is_capturing_ = is_capturing;
        has_graph_ |= is_capturing;
    }

    /// Each attempt runs only if the one before it failed. Then the grid is packed into `target`,
    /// after the points that `so_far` has counted, if it is given. Returns the last report.
    const BatchReport* sample_async(std::span<const Attempt> attempts, const Destination& target,
                                    const DeviceSummary* so_far, cudaStream_t stream) {
        const Task& task = attempts.front().task;
        const Offset* const grid = reserve(grid_, task.batch.cell_count());
        std::size_t records = 0;
        for (const Attempt& attempt : attempts) {
            records = std::max(records, block_count(attempt) *
                                            KernelMemory::records_per_block(attempt.list_capacity));
        }
        reserve(records_, records);
        if (task.region != nullptr) reserve(details_, limits_.workers);
        reserve(late_, attempts.front().late_capacity);

        BatchReport* const reports = reports_.data();
        check(cudaMemsetAsync(reports, 0, attempts.size() * sizeof(BatchReport), stream),
              "clearing the reports");
        for (std::size_t index = 0; index < attempts.size(); ++index) {
            solve_async(attempts[index], index == 0 ? nullptr : &reports[index - 1],
                        &reports[index], stream);
        }
        BatchReport* const last = &reports[attempts.size() - 1];
        pack_points_async(
            {task.lattice, task.batch, grid, target, so_far}, &last->point_count,
            [&](std::size_t bytes) { return reserve(pack_scratch_, bytes); }, stream);
        return last;
    }

private:
    using Kernel = void (*)(Task, KernelMemory);

    static Kernel kernel_for(const Task& task) {
        const Lattice& lattice = task.lattice;
        if (task.region != nullptr) {
            return lattice.reach == 3 ? solve_tiles<3, true, true> : solve_tiles<2, true, true>;
        }
        if (lattice.reach == 3) return solve_tiles<3, true, false>;
        return lattice.metric.y_weight == 1 ? solve_tiles<2, false, false>
                                            : solve_tiles<2, true, false>;
    }

    /// Gives the kernels all the shared memory that a block can have, and says what fits in it.
    static TileLimits load_kernels() {
        const int device = current_device();
        const int shared_bytes = device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
        for (const Kernel kernel : {solve_tiles<2, false, false>, solve_tiles<2, true, false>,
                                    solve_tiles<3, true, false>, solve_tiles<2, true, true>,
                                    solve_tiles<3, true, true>}) {
            check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                       shared_bytes),
                  "loading the kernels");
        }
        return {.workers = device_attribute(cudaDevAttrMultiProcessorCount, device),
                .max_cells =
                    static_cast<int>((shared_bytes - sizeof(SharedState)) / shared_bytes_per_cell),
                .fixed_cost = 6000,
                .cells_per_start = 2'500'000};
    }

    [[nodiscard]] int block_count(const Attempt& attempt) const {
        const std::size_t affordable =
            divide_up(attempt.max_records, KernelMemory::records_per_block(attempt.list_capacity));
        return std::min({attempt.task.tile_count(), limits_.workers, static_cast<int>(affordable)});
    }

    void solve_async(const Attempt& attempt, const BatchReport* previous, BatchReport* report,
                     cudaStream_t stream) const {
        const KernelMemory memory{.layout = layout_of(attempt.task),
                                  .grid = grid_.data(),
                                  .stamps = stamps_.data(),
                                  .records = records_.data(),
                                  .list_capacity = attempt.list_capacity,
                                  .details = details_.data(),
                                  .late = late_.data(),
                                  .late_capacity = attempt.late_capacity,
                                  .added_seed = attempt.added_seed,
                                  .previous = previous,
                                  .report = report};
        const cudaLaunchConfig_t launch{
            .gridDim = dim3(block_count(attempt)),
            .blockDim = dim3(block_threads),
            .dynamicSmemBytes =
                sizeof(SharedState) + memory.layout.cell_count * shared_bytes_per_cell,
            .stream = stream,
            .attrs = nullptr,
            .numAttrs = 0};
        check(cudaLaunchKernelEx(&launch, kernel_for(attempt.task), attempt.task, memory),
              "launching the tiles");
    }

    template <typename Value>
    Value* reserve(DeviceBuffer<Value>& buffer, std::size_t count) {
        if (count > buffer.capacity()) {
            if (is_capturing_) refuse_to_allocate();
            // A graph keeps the addresses that it was captured with.
            if (has_graph_) outgrown_.push_back(buffer.release());
        }
        return buffer.reserve(count);
    }

    TileLimits limits_;
    DeviceBuffer<Stamp> stamps_;
    DeviceBuffer<BatchReport> reports_;
    DeviceBuffer<Offset> grid_;
    DeviceBuffer<std::uint64_t> records_;
    DeviceBuffer<TileDetail> details_;
    DeviceBuffer<LatePoint> late_;
    DeviceBuffer<std::byte> pack_scratch_;
    std::vector<DeviceMemory> outgrown_;
    bool is_capturing_ = false;
    bool has_graph_ = false;
};

}  // namespace dartfield::detail::cuda
