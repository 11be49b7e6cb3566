// The cuda backend's host side: it decides what to try, and when to try again.
#include "sampler/cuda/cuda_engine.hpp"

#include <nvtx3/nvtx3.hpp>

#include <algorithm>
#include <array>
#include <string>

#include "sampler/cuda/delivery.cuh"
#include "sampler/cuda/launcher.cuh"
#include "sampler/cuda/runtime.cuh"
#include "sampler/fill.hpp"

namespace dartfield::detail {
namespace cuda {
namespace {

/// 640 MiB of lists. With a batch's grid and two staging buffers, that stays under 2 GiB.
constexpr std::size_t max_records = 80 << 20;

__global__ void add_to_summary(const BatchReport* report, std::uint64_t capacity,
                               DeviceSummary* summary) {
    if (!report->is_sound() || summary->status == DeviceStatus::failed) {
        *summary = {0, 0, DeviceStatus::failed};
        return;
    }
    const std::uint64_t needed = summary->needed + report->point_count;
    *summary = needed <= capacity ? DeviceSummary{needed, needed, DeviceStatus::ok}
                                  : DeviceSummary{capacity, needed, DeviceStatus::too_small};
}

/// Made with its device current.
class CudaEngine : public StreamEngine {
public:
    explicit CudaEngine(CudaRoom room) : room_(room) {}

    [[nodiscard]] std::string description() const override { return device_name(device_); }
    [[nodiscard]] std::optional<int> device() const override { return device_; }
    [[nodiscard]] TileLimits tile_limits() const override { return launcher_.tile_limits(); }

    [[nodiscard]] int batch_cells(const Destination& destination) const override {
        // Batches for the host are small, since the last one's journey is not hidden by sampling.
        return (destination.on_device ? 160 : 24) << 20;
    }

    [[nodiscard]] std::optional<std::uint64_t> run(const Task& task, const Destination& destination,
                                                   std::vector<LatePoint>& late) override {
        const nvtx3::scoped_range range("dartfield batch");
        const DeviceScope scope(device_);
        const Destination target = delivery_.target_for(task.batch, destination);
        take_turn(stream_.get());
        const BatchReport report = sample_with_enough_room(task, target);
        if (!report.is_sound()) return std::nullopt;

        const std::size_t first_late = late.size();
        late.resize(first_late + report.late_count);
        delivery_.courier().copy(late.data() + first_late, launcher_.late_points(),
                                 report.late_count * sizeof(LatePoint));
        delivery_.post(target, report.point_count, destination);
        return report.point_count;
    }

    void flush() override {
        const DeviceScope scope(device_);
        delivery_.flush(threads());
    }

    void abandon() noexcept override {
        delivery_.abandon();
        static_cast<void>(cudaStreamSynchronize(stream_.get()));  // An error is on its way already.
    }

    void copy(std::span<const std::byte> points, const Destination& destination) override {
        const DeviceScope scope(device_);
        delivery_.courier().copy(destination.data, points.data(), points.size());
    }

    void fill_async(const Lattice& lattice, int first_halo, const Destination& destination,
                    const StreamCall& call) override {
        const nvtx3::scoped_range range("dartfield queue");
        const DeviceScope scope(device_);
        if (destination.capacity > 0) check_is_on_device(destination.data, device_, "the buffer");
        check_is_on_device(call.summary, device_, "the summary");
        if (call.seed != nullptr) check_is_on_device(call.seed, device_, "the seed");

        const bool is_capturing = take_turn(call.stream);
        check(cudaMemsetAsync(call.summary, 0, sizeof(DeviceSummary), call.stream),
              "clearing the summary");
        Batches batches(lattice, batch_cells(destination));
        while (const std::optional<Batch> batch = batches.next()) {
            const BatchReport* const report =
                launcher_.sample_async(plan_attempts(lattice, *batch, first_halo, call.seed),
                                       destination, call.summary, call.stream);
            add_to_summary<<<1, 1, 0, call.stream>>>(report, destination.capacity, call.summary);
            check(cudaGetLastError(), "counting points");
        }
        if (is_capturing) return;
        check(cudaEventRecord(last_queued_.get(), call.stream), "recording an event");
    }

private:
    /// Makes a stream wait for whichever used the working memory last, and returns whether it is
    /// being captured. A graph cannot wait for anything outside it.
    bool take_turn(cudaStream_t stream) {
        const bool is_capturing = is_being_captured(stream);
        launcher_.set_capturing(is_capturing);
        if (!is_capturing)
            check(cudaStreamWaitEvent(stream, last_queued_.get()), "waiting for an event");
        return is_capturing;
    }

    [[nodiscard]] int usual_capacity(const Task& task) const {
        return static_cast<int>(room_.records_per_cell * layout_of(task).cell_count) + 2;
    }

    BatchReport sample_with_enough_room(const Task& task, const Destination& target) {
        // Longer lists are for this batch alone: only small or thin tiles ever need them.
        Attempt attempt{task, usual_capacity(task), max_records,
                        task.late_round == no_late_round ? 0 : room_.late_points};
        for (cudaStream_t stream = stream_.get();;) {
            const BatchReport* const report =
                launcher_.sample_async({&attempt, 1}, target, nullptr, stream);
            check(cudaMemcpyAsync(report_.get(), report, sizeof *report, cudaMemcpyDeviceToHost,
                                  stream),
                  "fetching the report");
            flush();  // The last batch travels while this one is sampled.
            check(cudaStreamSynchronize(stream), "sampling");
            if (report_->has_overflowed != 0) {
                attempt.list_capacity *= 4;
            } else if (report_->late_count > attempt.late_capacity) {
                attempt.late_capacity = 2 * report_->late_count;
            } else {
                return *report_;
            }
        }
    }

    /// With no host to try again, the retries are queued in advance; nearly always they return at
    /// once. The last has the halo of a batch's own margin, and lists that hold even a thin rod's.
    [[nodiscard]] std::array<Attempt, max_attempts> plan_attempts(const Lattice& lattice,
                                                                  const Batch& batch,
                                                                  int first_halo,
                                                                  const std::uint64_t* seed) const {
        const auto task = [&](int retries) {
            return make_task(lattice, batch, first_halo + retries * halo_step, tile_limits());
        };
        const Task first = task(0);
        const int capacity = usual_capacity(first);
        const std::size_t records =
            std::min(max_records, std::min(first.tile_count(), tile_limits().workers) *
                                      KernelMemory::records_per_block(capacity));
        return {{{first, capacity, records, 0, seed},
                 {task(1), 4 * capacity, records, 0, seed},
                 {task(2), std::max(16 * capacity, 1 << 19), records, 0, seed}}};
    }

    CudaRoom room_;
    int device_ = current_device();
    Launcher launcher_;
    Delivery delivery_;
    Stream stream_ = make_stream();
    Event last_queued_ = make_event();
    Pinned<BatchReport> report_ = make_pinned<BatchReport>();
};

[[noreturn]] void refuse(const std::string& reason) {
    throw BackendUnavailable(reason + ", so cuda cannot run: use the cpu backend");
}

}  // namespace
}  // namespace cuda

int find_cuda_device(std::optional<int> wanted) {
    // Without a driver, the runtime would blame the driver's version.
    int driver = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
        cuda::refuse("there is no NVIDIA driver");
    }
    int count = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
        cuda::refuse(cudaGetErrorString(status));
    }
    if (wanted >= count) {
        throw BackendUnavailable("there is no CUDA device " + std::to_string(*wanted) +
                                 ": give one from 0 to " + std::to_string(count - 1));
    }
    return wanted ? *wanted : cuda::current_device();
}

void refuse_cold_capture(CUstream_st* stream) {
    if (cuda::is_being_captured(stream)) cuda::refuse_to_allocate();
}

void wait_for_stream(CUstream_st* stream, int device) {
    const cuda::DeviceScope scope(device);
    if (cuda::is_being_captured(stream)) {
        throw InvalidRequest("a call that waits cannot be captured in a graph: use sample_async");
    }
    cuda::check(cudaStreamSynchronize(stream), "waiting for the stream");
}

std::unique_ptr<StreamEngine> make_cuda_engine(int device, CudaRoom room) {
    try {
        const cuda::DeviceScope scope(device);
        return std::make_unique<cuda::CudaEngine>(room);
    } catch (const OutOfMemory&) {
        throw;
    } catch (const Error& error) {
        cuda::refuse(error.what());
    }
}

}  // namespace dartfield::detail
