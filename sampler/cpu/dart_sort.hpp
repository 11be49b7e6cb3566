// Puts darts in order of arrival. Priorities are uniform, so counting sorts do nearly all of it.
#pragma once

#include <cstddef>

#include "sampler/tiles/records.hpp"

namespace dartfield::detail::cpu {

/// Sorts in place. `spare` has room for as many darts.
void sort_by_arrival(Dart* darts, std::size_t count, Dart* spare);

}  // namespace dartfield::detail::cpu
