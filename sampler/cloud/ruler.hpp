// Cuts a whole axis into numbered steps, with no origin or bounds that an outlier could spoil.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "sampler/pattern/rule.hpp"

namespace dartfield::detail {

/// Coordinates that are closer than the reach are on the same step, or on steps next to each other.
/// That holds for all finite ones, and a step is never much wider than it has to be.
class Ruler {
public:
    Ruler() = default;
    explicit Ruler(double reach)
        : scale_((1 - 0x1p-20) / reach),
          far_scale_(std::ldexp(1.0, std::ilogb(scale_))),
          far_(static_cast<double>(far_steps) / far_scale_),
          far_shift_(static_cast<std::int64_t>(scale_ / far_scale_ * far_steps) - far_steps) {}

    [[nodiscard]] DARTFIELD_RULE std::int64_t step_of(double coordinate) const {
        if (fabs(coordinate) < far_) [[likely]]
            return static_cast<std::int64_t>(coordinate * scale_);
        // Rounding would outgrow the margin here, but a power of two multiplies exactly.
        const double steps = fabs(coordinate) * far_scale_;
        // From 2^52 on, each number that exists is a step.
        const std::int64_t whole = steps < 0x1p52 ? static_cast<std::int64_t>(steps)
                                                  : std::bit_cast<std::int64_t>(steps) -
                                                        std::bit_cast<std::int64_t>(0x1p52) +
                                                        (std::int64_t{1} << 52);
        return coordinate < 0 ? -whole - far_shift_ : whole + far_shift_;
    }

private:
    static constexpr std::int64_t far_steps = 1 << 30;

    double scale_ = 0;
    double far_scale_ = 0;
    double far_ = 0;
    std::int64_t far_shift_ = 0;
};

/// Two steps make a cell. This is the step next to one that is in another cell.
DARTFIELD_RULE std::int64_t step_beside(std::int64_t step) {
    return step + 2 * (step & 1) - 1;
}

}  // namespace dartfield::detail
