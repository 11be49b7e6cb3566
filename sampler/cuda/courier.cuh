// Copies between device and host, beside the stream that samples.
#pragma once

#include <algorithm>
#include <cstddef>

#include "sampler/cuda/runtime.cuh"
#include "sampler/host_memory.hpp"

namespace dartfield::detail::cuda {

class Courier {
public:
    static constexpr std::size_t parcel_bytes = 16 << 20;

    /// Copies in any direction, and waits.
    void copy(void* to, const void* from, std::size_t bytes) const {
        if (bytes == 0) return;
        start_copy(to, from, bytes);
        wait();
    }

    /// Copies from the device to the host, and waits. The driver would move pageable memory on one
    /// thread, and take every page fault there. So large results come through two pinned parcels
    /// instead: threads unpack one while the other is being filled.
    void download(void* to, const void* from, std::size_t bytes, int threads) {
        if (bytes <= parcel_bytes || threads < 2 || is_pinned(to)) {
            copy(to, from, bytes);
            return;
        }
        const auto length_at = [&](std::size_t start) {
            return std::min(parcel_bytes, bytes - start);
        };
        const auto send_for = [&](std::size_t start) {
            start_copy(parcel_for(start), static_cast<const std::byte*>(from) + start,
                       length_at(start));
        };
        send_for(0);
        for (std::size_t start = 0; start < bytes; start += parcel_bytes) {
            wait();
            if (start + parcel_bytes < bytes) send_for(start + parcel_bytes);
            copy_in_parallel(static_cast<std::byte*>(to) + start, parcel_for(start),
                             length_at(start), threads);
        }
    }

    /// The same the other way: threads pack one parcel while the other travels.
    void upload(void* to, const void* from, std::size_t bytes, int threads) {
        if (bytes <= parcel_bytes || threads < 2 || is_pinned(from)) {
            copy(to, from, bytes);
            return;
        }
        for (std::size_t start = 0; start < bytes; start += parcel_bytes) {
            const std::size_t length = std::min(parcel_bytes, bytes - start);
            copy_in_parallel(parcel_for(start), static_cast<const std::byte*>(from) + start, length,
                             threads);
            // For the other parcel, which is the next to be packed.
            wait();
            start_copy(static_cast<std::byte*>(to) + start, parcel_for(start), length);
        }
        wait();
    }

private:
    /// For the bytes from `start` on. The two parcels take turns.
    std::byte* parcel_for(std::size_t start) {
        if (!parcels_) parcels_ = make_pinned<std::byte>(2 * parcel_bytes);
        return parcels_.get() + start % (2 * parcel_bytes);
    }

    static bool is_pinned(const void* memory) {
        return attributes_of(memory).type != cudaMemoryTypeUnregistered;
    }

    void start_copy(void* to, const void* from, std::size_t bytes) const {
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_.get()), "copying points");
    }
    void wait() const { check(cudaStreamSynchronize(stream_.get()), "copying points"); }

    Stream stream_ = make_stream();
    Pinned<std::byte> parcels_;
};

}  // namespace dartfield::detail::cuda
