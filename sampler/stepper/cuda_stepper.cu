#include <thrust/system/cuda/execution_policy.h>

#include <algorithm>
#include <vector>

#include "sampler/cuda/delivery.cuh"
#include "sampler/cuda/pack.cuh"
#include "sampler/cuda/runtime.cuh"
#include "sampler/stepper/thrust_stepper.hpp"

namespace dartfield::detail {
namespace cuda {
namespace {

/// Thrust's temporary memory, kept between calls: by default each would allocate and free its own.
/// All its users are in one stream, so a block may be lent again as soon as it is handed back.
class ScratchPool {
public:
    using value_type = char;

    char* allocate(std::ptrdiff_t bytes) {
        auto block = std::ranges::find(blocks_, false, &Block::is_lent);
        if (block == blocks_.end()) block = blocks_.emplace(block);
        char* const memory = block->memory.reserve(std::max<std::size_t>(bytes, 1));
        block->is_lent = true;
        return memory;
    }

    void deallocate(const char* memory, std::size_t /*bytes*/) {
        for (Block& block : blocks_) block.is_lent &= block.memory.data() != memory;
    }

private:
    struct Block {
        DeviceBuffer<char> memory;
        bool is_lent = false;
    };
    std::vector<Block> blocks_;
};

class DeviceThrust {
public:
    template <typename Value>
    using Buffer = DeviceBuffer<Value>;
    template <typename Value>
    using Image = PitchedImage<Value>;

    [[nodiscard]] std::string description() const {
        return "Thrust on CUDA device " + std::to_string(device_);
    }
    void use_threads(int threads) { threads_ = threads; }
    [[nodiscard]] auto policy(std::size_t /*items*/) { return thrust::cuda::par_nosync(scratch_); }

    static void copy(void* to, const void* from, std::size_t bytes) {
        if (bytes > 0) check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault), "copying");
        // A copy from pageable memory may return before it has arrived.
        check(cudaStreamSynchronize(nullptr), "copying");
    }

    [[nodiscard]] std::uint64_t deliver(const Task& task, const Offset* grid,
                                        const Destination& destination) {
        const Destination target = delivery_.target_for(task.batch, destination);
        pack_points_async(
            {task.lattice, task.batch, grid, target}, count_.reserve(1),
            [&](std::size_t bytes) { return pack_scratch_.reserve(bytes); }, nullptr);
        int count = 0;
        copy(&count, count_.data(), sizeof count);
        delivery_.post(target, count, destination);
        delivery_.flush(threads_);
        return count;
    }

private:
    int device_ = current_device();
    int threads_ = 1;
    ScratchPool scratch_;
    DeviceBuffer<int> count_;
    DeviceBuffer<std::byte> pack_scratch_;
    Delivery delivery_;
};

}  // namespace
}  // namespace cuda

std::unique_ptr<Stepper> make_cuda_stepper() {
    return std::make_unique<ThrustStepper<cuda::DeviceThrust>>();
}

}  // namespace dartfield::detail
