// From summed periodograms to the picture and the curves of its rings.
#pragma once

#include "analysis/pattern/power.hpp"
#include "analysis/pattern/windows.hpp"
#include "dartfield/analyze.hpp"

namespace dartfield::analysis {

/// Sets the spectrum, its radial mean and its anisotropy. `unit` is the frame's.
void describe_spectrum(const PowerSums& sums, const Windows& windows, double unit,
                       Analysis& analysis);

}  // namespace dartfield::analysis
