// The points around the largest gap.
#pragma once

#include <span>

#include "analysis/pattern/cells.hpp"
#include "dartfield/analyze.hpp"

namespace dartfield::analysis {

/// All is in the units of the frame.
[[nodiscard]] CloseUp close_up(std::span<const Vec<2>> points, const Frame& frame,
                               const Vec<2>& gap_place, double gap);

}  // namespace dartfield::analysis
