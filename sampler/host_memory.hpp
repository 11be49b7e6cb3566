// Large blocks of host memory.
#pragma once

#include <cstddef>
#include <memory>

#include "dartfield/points.hpp"

namespace dartfield::detail {

using HostMemory = std::unique_ptr<void, FreeMemory>;

/// Uninitialised memory, in huge pages where it is large: the first touch of 4 KiB pages would
/// take longer than the sampling that fills them. Throws `OutOfMemory`.
[[nodiscard]] HostMemory allocate_host(std::size_t bytes);

/// `std::memcpy` on several threads.
void copy_in_parallel(std::byte* to, const std::byte* from, std::size_t bytes, int threads);

/// The machine's memory, in bytes.
[[nodiscard]] double installed_memory();

}  // namespace dartfield::detail
