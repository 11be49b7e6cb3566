// The ink at the scale of the dots. The sampler would answer finer detail, such as noise or the
// dither of a scan, by dropping dots at random.
#pragma once

#include <cstddef>
#include <vector>

#include "stipple/ink.hpp"

namespace dartfield::detail {

struct InkTotals {
    double mean = 0;
    double peak = 0;
};

[[nodiscard]] InkTotals measure(const Team& team, const Ink& ink);

/// Means over texels half as wide as the spacing of the densest dots, or as wide as a probe if that
/// is more. Blank texels surround them, since dots would crowd against the wall of a box.
class InkGrid {
public:
    InkGrid(const Team& team, const Ink& ink, double spacing);

    /// Without the border.
    [[nodiscard]] const Stretch& texels() const { return texels_; }
    [[nodiscard]] const float* row(int index) const { return &values_[start_of(index)]; }

    /// With the border, as the sampler takes them.
    [[nodiscard]] Map density() const;
    [[nodiscard]] Box2 density_box() const;

private:
    [[nodiscard]] int padded(int axis) const { return texels_.size[axis] + 2 * border_[axis]; }
    [[nodiscard]] std::size_t start_of(int row) const {
        return static_cast<std::size_t>(row + border_[1]) * padded(0) + border_[0];
    }
    void average_row(const Ink& ink, int row);

    Stretch texels_{};
    std::array<int, 2> border_{};
    std::vector<float> values_;
};

}  // namespace dartfield::detail
