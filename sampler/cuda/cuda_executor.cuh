// The executor that works on a CUDA device, in one stream. parallel/algorithms.hpp has its
// contract.
#pragma once

#include <thrust/iterator/counting_iterator.h>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cuda/std/functional>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "dartfield/request.hpp"
#include "sampler/cuda/courier.cuh"
#include "sampler/cuda/import_map.hpp"
#include "sampler/cuda/runtime.cuh"
#include "sampler/parallel/array.hpp"
#include "sampler/threads.hpp"
#include "sampler/tiles/tiling.hpp"

namespace dartfield::detail {
enum class LeafStep : std::uint8_t;
struct FieldRound;
}  // namespace dartfield::detail

namespace dartfield::detail::cuda {

inline constexpr int item_threads = 128;

template <typename Action>
__global__ void __launch_bounds__(item_threads)
    for_each_item(std::size_t count, const __grid_constant__ Action action) {
    const std::size_t index = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (index < count) action(index);
}

/// Gives a device lambda a type of result that the host can see.
template <typename Total, typename Term>
struct Typed {
    Term term;
    __device__ Total operator()(Index index) const { return term(index); }
};

/// Its device must be current at every call.
class CudaExecutor final : public Pool {
public:
    static constexpr bool is_device = true;
    static constexpr int run_length = 4;

    /// Takes the stream, the threads and the stop token of the call that follows.
    void begin(const Options& options) {
        stream_ = options.stream != nullptr ? options.stream : own_stream_.get();
        threads_ = thread_count(options.threads);
        stop_ = options.stop;
    }

    [[nodiscard]] cudaStream_t stream() const { return stream_; }

    /// Nothing may still be running when a call ends, however it ends.
    void end() noexcept { static_cast<void>(cudaStreamSynchronize(stream_)); }

    [[nodiscard]] void* lend(std::size_t bytes) override {
        void* memory = nullptr;
        check(cudaMallocFromPoolAsync(&memory, bytes, pool_.get(), stream_),
              "allocating working memory");
        return memory;
    }
    void take_back(void* memory) noexcept override {
        static_cast<void>(cudaFreeAsync(memory, stream_));
    }
    /// Gives the device back all that the pool has kept.
    void release() noexcept { static_cast<void>(cudaMemPoolTrimTo(pool_.get(), 0)); }

    template <typename Action>
    void for_each(std::size_t count, Action action, int /*weight*/ = 1) const {
        if (count == 0) return;
        // A short list is spread over as many multiprocessors as it can be.
        const unsigned threads = count < 1 << 14 ? 32 : item_threads;
        for_each_item<<<static_cast<unsigned>(divide_up<std::size_t>(count, threads)), threads, 0,
                        stream_>>>(count, action);
        check(cudaGetLastError(), "launching a kernel");
    }

    void run_step(LeafStep step, const FieldRound& state, std::size_t leaves) const;

    template <typename Total, typename Term>
    [[nodiscard]] Total sum(std::size_t count, Term term, int /*weight*/ = 1) {
        run_cub([&](void* scratch, std::size_t& bytes) {
            return cub::DeviceReduce::TransformReduce(
                scratch, bytes, thrust::counting_iterator<Index>(0), results<Total>(),
                static_cast<Index>(count), ::cuda::std::plus<>(), Typed<Total, Term>{term}, Total{},
                stream_);
        });
        wait();
        return *results<Total>();
    }

    template <typename Total>
    Total scan(Total* values, std::size_t count) {
        if (count == 0) return {};
        auto* const last_two = results<Total>();
        for_each(1, Fetch<Total>{values + count - 1, last_two});
        run_cub([&](void* scratch, std::size_t& bytes) {
            return cub::DeviceScan::ExclusiveScan(scratch, bytes, values, values,
                                                  ::cuda::std::plus<>(), Total{},
                                                  static_cast<Index>(count), stream_);
        });
        for_each(1, Fetch<Total>{values + count - 1, last_two + 1});
        wait();
        return last_two[0] + last_two[1];
    }

    [[nodiscard]] Array<Index> flagged(const std::uint8_t* flags, std::size_t count);
    void sort(Array<std::uint64_t>& keys, Array<Index>& values, int bits);

    void copy(void* to, const void* from, std::size_t bytes) {
        const auto is_large_and_pageable = [&](const void* memory) {
            return bytes > Courier::parcel_bytes &&
                   attributes_of(memory).type == cudaMemoryTypeUnregistered;
        };
        if (is_large_and_pageable(to)) {
            wait();
            courier_.download(to, from, bytes, threads_);
        } else if (is_large_and_pageable(from)) {
            wait();
            courier_.upload(to, from, bytes, threads_);
        } else if (bytes > 0) {
            check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_), "copying");
            wait();
        }
    }

    [[nodiscard]] Map import(const Map& map, Array<std::byte>& storage) {
        return import_map(map, *this, storage, stream_);
    }

    [[nodiscard]] const void* import(const void* data, std::size_t bytes, Memory memory,
                                     const std::string& name, Array<std::byte>& storage) {
        if (bytes == 0) return nullptr;
        if (memory == Memory::device) {
            check_is_on_device(data, current_device(), name);
            check_is_on_device(static_cast<const std::byte*>(data) + bytes - 1, current_device(),
                               "the end of " + name);
            return data;
        }
        storage = {*this, bytes};
        copy(storage.data(), data, bytes);
        return storage.data();
    }

    void wait() const {
        check(cudaStreamSynchronize(stream_), "sampling");
        if (stop_.stop_requested()) throw Cancelled();
    }

    template <typename Value>
    struct Fetch {
        const Value* from;
        Value* to;
        __device__ void operator()(Index /*index*/) const { *to = *from; }
    };

private:
    using Results = std::array<std::uint64_t, 16>;

    /// Room for two totals, which kernels write straight into the host's memory.
    template <typename Total>
    [[nodiscard]] Total* results() const {
        static_assert(2 * sizeof(Total) <= sizeof(Results));
        return reinterpret_cast<Total*>(results_.get());
    }

    /// CUB is called twice: the first call only sets `bytes`.
    template <typename Call>
    void run_cub(Call call) {
        std::size_t bytes = 0;
        check(call(nullptr, bytes), "sizing a pass");
        const Array<std::byte> scratch(*this, bytes);
        check(call(scratch.data(), bytes), "queueing a pass");
    }

    Stream own_stream_ = make_stream();
    MemoryPool pool_ = make_memory_pool();
    Pinned<Results> results_ = make_pinned<Results>();
    Courier courier_;
    cudaStream_t stream_ = nullptr;
    int threads_ = 1;
    std::stop_token stop_;
};

}  // namespace dartfield::detail::cuda
