// Gets each batch's packed points to their destination. Those bound for the host are packed into
// one of two staging buffers, and travel while the next batch is sampled.
#pragma once

#include <nvtx3/nvtx3.hpp>

#include <array>
#include <numbers>
#include <utility>

#include "sampler/cuda/courier.cuh"
#include "sampler/cuda/runtime.cuh"
#include "sampler/engine.hpp"
#include "sampler/estimate.hpp"

namespace dartfield::detail::cuda {

/// Its device must be current at every call.
class Delivery {
public:
    /// The device memory that a batch should be packed into.
    [[nodiscard]] Destination target_for(const Batch& batch, const Destination& destination) {
        if (destination.on_device) {
            if (destination.capacity > 0)
                check_is_on_device(destination.data, current_device(), "the buffer");
            return destination;
        }
        // Measured in cells, the radius is at least a cell's diagonal.
        const Box2 cells{.high = {1.0 * batch.width(), 1.0 * batch.height()}};
        const auto most = static_cast<std::uint64_t>(densest_count(cells, std::numbers::sqrt2)) + 1;
        Destination staging = destination.first(most);
        staging.data = staging_[0].reserve(staging.capacity * point_bytes(staging.precision));
        staging.on_device = true;
        return staging;
    }

    /// Takes charge of `count` points that have been packed into `target`. They move at the next
    /// `flush`, and any before them must have moved already.
    void post(const Destination& target, std::uint64_t count, const Destination& destination) {
        if (destination.on_device) return;
        pending_ = {destination.data, target.data,
                    target.first(count).capacity * point_bytes(target.precision)};
        std::swap(staging_[0], staging_[1]);
    }

    void flush(int threads) {
        const nvtx3::scoped_range range("dartfield download");
        const Download download = std::exchange(pending_, {});
        courier_.download(download.to, download.from, download.bytes, threads);
    }

    void abandon() noexcept { pending_ = {}; }

    [[nodiscard]] const Courier& courier() const { return courier_; }

private:
    struct Download {
        void* to = nullptr;
        const void* from = nullptr;
        std::size_t bytes = 0;
    };

    Courier courier_;
    std::array<DeviceBuffer<std::byte>, 2> staging_;
    Download pending_;
};

}  // namespace dartfield::detail::cuda
