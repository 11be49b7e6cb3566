// Large blocks of host memory.
#pragma once

#include <cstddef>
#include <memory>

#include "dartfield/points.hpp"

namespace dartfield::detail {

using HostMemory = std::unique_ptr<void, FreeMemory>;

/// Uninitialised memory, aligned to a cache line, and in huge pages where it is large: the first
/// touch of 4 KiB pages would take longer than the sampling that fills them. Throws `OutOfMemory`.
[[nodiscard]] HostMemory allocate_host(std::size_t bytes);

/// Host memory that only grows, so that a warm sampler allocates nothing.
template <typename Value>
class HostBuffer {
public:
    /// Room for `count` values. Growing loses what was there.
    [[nodiscard]] Value* reserve(std::size_t count) {
        if (!memory_ || count > capacity_) {
            memory_.reset();
            memory_ = allocate_host(count * sizeof(Value));
            capacity_ = count;
        }
        return data();
    }

    [[nodiscard]] Value* data() const { return static_cast<Value*>(memory_.get()); }

private:
    HostMemory memory_;
    std::size_t capacity_ = 0;
};

/// `std::memcpy` on several threads.
void copy_in_parallel(std::byte* to, const std::byte* from, std::size_t bytes, int threads);

/// The machine's memory in bytes, or the container's share of it.
[[nodiscard]] double usable_memory();

}  // namespace dartfield::detail
