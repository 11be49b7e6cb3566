// Brings a map of any kind into plain device memory.
#pragma once

#include <cstddef>

#include "dartfield/request.hpp"
#include "sampler/parallel/array.hpp"

namespace dartfield::detail::cuda {

/// Returns a map that kernels in `stream` can read. Texels that are not in linear memory of the
/// current device are copied into `storage`. Throws `InvalidRequest` if they cannot be read.
[[nodiscard]] Map import_map(const Map& map, Pool& pool, Array<std::byte>& storage,
                             CUstream_st* stream);

}  // namespace dartfield::detail::cuda
