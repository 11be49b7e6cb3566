// Judges and analyses the points that are on view.
#pragma once

#include <cstdint>
#include <stop_token>

#include "apps/view/work/scene.hpp"

namespace dartfield::view {

/// Of the first `count` points, which it reads back from their buffer. Throws `Cancelled`.
[[nodiscard]] Figures measure(const Scene& scene, std::uint64_t count, bool wants_analysis,
                              const std::stop_token& stop);

}  // namespace dartfield::view
