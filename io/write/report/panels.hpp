// The six panels of a report. Lengths are in spacings, so that reports of any scale compare.
#pragma once

#include "dartfield/analyze.hpp"
#include "io/write/report/figure.hpp"

namespace dartfield::io {

using DrawPanel = void(Figure& figure, const Area& area, const Analysis& analysis);

/// These two take a square.
DrawPanel draw_spectrum;
DrawPanel draw_close_up;

DrawPanel draw_radial_mean;
DrawPanel draw_anisotropy;
DrawPanel draw_pair_correlation;
DrawPanel draw_nearest_distances;

}  // namespace dartfield::io
