// How a box is cut into windows, whose periodograms are averaged (Welch's method).
#pragma once

#include <array>
#include <cstddef>

#include "analysis/pattern/cells.hpp"

namespace dartfield::analysis {

/// The windows along one axis, in the units of the frame.
struct WindowRow {
    double length = 0;
    /// From the start of one to that of the next. On a torus the last cross the seam.
    double stride = 0;
    std::size_t count = 1;
    /// A whole turn of a torus has no edge. Any other window fades out as sin^2 (Hann's taper), so
    /// that its edges do not show as a cross.
    bool is_tapered = true;
    /// Frequencies run from minus to plus this many cycles a window.
    int harmonics = 0;

    /// At a place in the window, from 0 to 1.
    [[nodiscard]] float weight(double place) const;
    /// The Fourier coefficient of the weights.
    [[nodiscard]] double coefficient(int harmonic) const;
    /// How much overlap raises the variance of the mean periodogram; 1 without any.
    [[nodiscard]] double redundancy() const;
};

using Windows = std::array<WindowRow, 2>;

/// As long as the frame allows, and as gives `size` pixels from `-range` to `range`.
[[nodiscard]] Windows lay_windows(const Frame& frame, int size, double range);

}  // namespace dartfield::analysis
