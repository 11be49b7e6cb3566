// The rules of a request that can be checked without reading its maps.
#pragma once

#include "dartfield/request.hpp"

namespace dartfield::detail {

/// Throws `InvalidRequest` for a bad option, or options that do not go together.
void validate(const Options& options);

/// Whether a map is in device memory, or a texture.
[[nodiscard]] bool has_device_map(const Options& options);

}  // namespace dartfield::detail
