// The cuda backend's host side: it sizes memory, launches the kernels, and brings points home.
#include "sampler/cuda/cuda_engine.hpp"

#include <nvtx3/nvtx3.hpp>

#include <algorithm>
#include <array>
#include <numbers>
#include <string>
#include <utility>

#include "sampler/cuda/courier.cuh"
#include "sampler/cuda/pack.cuh"
#include "sampler/cuda/runtime.cuh"
#include "sampler/cuda/tile_kernel.cuh"
#include "sampler/estimate.hpp"

namespace dartfield::detail {
namespace cuda {
namespace {

/// 640 MiB of lists. With a batch's grid and two staging buffers, that stays under 2 GiB.
constexpr std::size_t max_records = 80 << 20;

using Kernel = void (*)(Task, KernelMemory);

Kernel kernel_for(const Lattice& lattice) {
    if (lattice.reach == 3) return solve_tiles<3, true>;
    return lattice.metric.y_weight == 1 ? solve_tiles<2, false> : solve_tiles<2, true>;
}

/// Gives the kernels all the shared memory that a block can have, and says what tiles fit in it.
TileLimits load_kernels(int device) {
    const int shared_bytes = device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
    for (const Kernel kernel :
         {solve_tiles<2, false>, solve_tiles<2, true>, solve_tiles<3, true>}) {
        check(
            cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes),
            "loading the kernels");
    }
    return {
        .workers = device_attribute(cudaDevAttrMultiProcessorCount, device),
        .max_cells = static_cast<int>((shared_bytes - sizeof(SharedState)) / shared_bytes_per_cell),
        .fixed_cost = 6000};
}

class CudaEngine : public Engine {
public:
    explicit CudaEngine(CudaRoom room) : room_(room) {
        const StampTable& table = stamp_table();
        courier_.copy(stamps_.reserve(table.size()), table.data(), sizeof table);
    }

    [[nodiscard]] std::string description() const override {
        cudaDeviceProp properties{};
        check(cudaGetDeviceProperties(&properties, device_), "asking about the device");
        return properties.name;
    }

    [[nodiscard]] TileLimits tile_limits() const override { return limits_; }

    [[nodiscard]] int batch_cells(const Destination& destination) const override {
        // Batches for the host are small, since the last one's journey is not hidden by sampling.
        return (destination.on_device ? 160 : 24) << 20;
    }

    [[nodiscard]] std::optional<std::uint64_t> run(const Task& task, const Destination& destination,
                                                   std::vector<LatePoint>& late) override {
        const nvtx3::scoped_range range("dartfield batch");
        const DeviceScope scope(device_);
        if (destination.on_device) check_is_on_device(destination);
        const Destination target =
            destination.on_device ? destination : staging_for(task.batch, destination);
        const BatchReport report = sample_with_enough_room(task, target);
        if (report.seam_sum != 0) return std::nullopt;

        const std::size_t first_late = late.size();
        late.resize(first_late + report.late_count);
        courier_.copy(late.data() + first_late, late_.data(),
                      report.late_count * sizeof(LatePoint));

        const auto count = static_cast<std::uint64_t>(report.point_count);
        if (!destination.on_device) {
            pending_ = {destination.data, target.data,
                        target.first(count).capacity * point_bytes(target.precision)};
            std::swap(staging_[0], staging_[1]);
        }
        return count;
    }

    void flush() override {
        const nvtx3::scoped_range range("dartfield download");
        const DeviceScope scope(device_);
        const Download download = std::exchange(pending_, {});
        courier_.download(download.to, download.from, download.bytes, threads());
    }

    void abandon() noexcept override {
        pending_ = {};
        static_cast<void>(cudaStreamSynchronize(stream_.get()));  // An error is on its way already.
    }

    void copy(std::span<const std::byte> points, const Destination& destination) override {
        const DeviceScope scope(device_);
        courier_.copy(destination.data, points.data(), points.size());
    }

private:
    struct Download {
        void* to = nullptr;
        const void* from = nullptr;
        std::size_t bytes = 0;
    };

    /// A stray pointer would not just fail the kernel: it would spoil CUDA for the whole process.
    void check_is_on_device(const Destination& destination) const {
        if (destination.capacity == 0) return;
        const cudaPointerAttributes memory = attributes_of(destination.data);
        const bool is_elsewhere = memory.type == cudaMemoryTypeDevice && memory.device != device_;
        if (memory.type == cudaMemoryTypeUnregistered || is_elsewhere) {
            throw InvalidRequest("the buffer is not in the memory of CUDA device " +
                                 std::to_string(device_) +
                                 ": allocate it there, or pass a std::span");
        }
    }

    /// Device memory for points that are bound for the host.
    Destination staging_for(const Batch& batch, const Destination& destination) {
        // Measured in cells, the radius is at least a cell's diagonal.
        const Box2 cells{.high = {1.0 * batch.width(), 1.0 * batch.height()}};
        const auto most = static_cast<std::uint64_t>(densest_count(cells, std::numbers::sqrt2)) + 1;
        Destination staging = destination.first(most);
        staging.data = staging_[0].reserve(staging.capacity * point_bytes(staging.precision));
        staging.on_device = true;
        return staging;
    }

    BatchReport sample_with_enough_room(const Task& task, const Destination& target) {
        // Longer lists are for this batch alone: only small or thin tiles ever need them.
        for (CudaRoom room = room_;;) {
            sample_async(task, target, room);
            flush();  // The last batch travels while this one is sampled.
            check(cudaStreamSynchronize(stream_.get()), "sampling");
            if (report_->has_overflowed != 0) {
                room.records_per_cell *= 4;
            } else if (report_->late_count > room.late_points) {
                room.late_points = 2 * report_->late_count;
            } else {
                return *report_;
            }
        }
    }

    void sample_async(const Task& task, const Destination& target, CudaRoom room) {
        const auto layout =
            CellLayout::for_tiles(task.tiling[0].tile_size, task.tiling[1].tile_size);
        const int list_capacity = static_cast<int>(room.records_per_cell * layout.cell_count) + 2;
        // Where lists have had to grow, fewer blocks keep the memory bounded.
        const std::size_t block_records = KernelMemory::records_per_block(list_capacity);
        const auto affordable = static_cast<int>(divide_up(max_records, block_records));
        const int blocks = std::min({task.tile_count(), limits_.workers, affordable});
        const KernelMemory memory{
            .layout = layout,
            .grid = grid_.reserve(task.batch.cell_count()),
            .stamps = stamps_.data(),
            .records = records_.reserve(blocks * block_records),
            .list_capacity = list_capacity,
            .late = late_.reserve(task.late_round == no_late_round ? 0 : room.late_points),
            .late_capacity = room.late_points,
            .report = device_report_.reserve(1)};
        const std::size_t shared_bytes =
            sizeof(SharedState) + layout.cell_count * shared_bytes_per_cell;

        cudaStream_t stream = stream_.get();
        check(cudaMemsetAsync(memory.report, 0, sizeof(BatchReport), stream),
              "clearing the report");
        kernel_for(task.lattice)<<<blocks, block_threads, shared_bytes, stream>>>(task, memory);
        check(cudaGetLastError(), "launching the tiles");
        pack_points_async(task, memory.grid, target, &memory.report->point_count, pack_scratch_,
                          stream);
        check(cudaMemcpyAsync(report_.get(), memory.report, sizeof(BatchReport),
                              cudaMemcpyDeviceToHost, stream),
              "fetching the report");
    }

    CudaRoom room_;
    int device_ = current_device();
    TileLimits limits_ = load_kernels(device_);
    Stream stream_ = make_stream();
    Courier courier_;
    Download pending_;

    Pinned<BatchReport> report_ = make_pinned<BatchReport>();
    DeviceBuffer<BatchReport> device_report_;
    DeviceBuffer<Stamp> stamps_;
    DeviceBuffer<Offset> grid_;
    DeviceBuffer<std::uint64_t> records_;
    DeviceBuffer<LatePoint> late_;
    DeviceBuffer<std::byte> pack_scratch_;
    std::array<DeviceBuffer<std::byte>, 2> staging_;
};

}  // namespace
}  // namespace cuda

std::unique_ptr<Engine> make_cuda_engine(CudaRoom room) {
    const auto unavailable = [](const std::string& reason) {
        return BackendUnavailable(reason + ", so cuda cannot run: use the cpu backend");
    };
    // Without a driver, the runtime would blame the driver's version.
    int driver = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
        throw unavailable("there is no NVIDIA driver");
    }
    try {
        return std::make_unique<cuda::CudaEngine>(room);
    } catch (const OutOfMemory&) {
        throw;
    } catch (const Error& error) {
        throw unavailable(error.what());
    }
}

}  // namespace dartfield::detail
