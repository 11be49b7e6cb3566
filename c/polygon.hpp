// Translates rings between C and C++. Both results view the vertices that they are given.
#pragma once

#include <span>
#include <vector>

#include "dartfield/dartfield.h"
#include "dartfield/request.hpp"

namespace dartfield::c {

[[nodiscard]] std::vector<Ring> to_rings(const dartfield_ring* polygon, std::size_t ring_count);
[[nodiscard]] std::vector<dartfield_ring> to_c(std::span<const Ring> polygon);

}  // namespace dartfield::c
