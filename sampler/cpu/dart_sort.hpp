// Puts darts in order of arrival. Priorities are uniform, so counting sorts do nearly all of it.
#pragma once

#include <cstddef>

#include "sampler/tiles/records.hpp"

namespace dartfield::detail::cpu {

inline constexpr int max_slices = 16;

/// Copies darts to `sliced`, grouped by `Dart::slice` and otherwise in the order they came, and
/// writes where each of the `slice_count` groups ends.
void group_by_slice(const Dart* darts, std::size_t count, int slice_count, Dart* sliced,
                    std::size_t* ends);

/// Sorts in place. `spare` has room for as many darts.
void sort_by_arrival(Dart* darts, std::size_t count, Dart* spare);

}  // namespace dartfield::detail::cpu
