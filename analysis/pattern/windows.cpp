#include "analysis/pattern/windows.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace dartfield::analysis {
namespace {

using std::numbers::pi;

/// Keeps rounding from adding a window or a harmonic to a number that is whole.
constexpr double slack = 1e-9;

double rounded_up(double value) {
    return std::max(1.0, std::ceil(value - slack));
}

/// Of two tapers, one moved by this share of its length.
double correlation(double shift) {
    if (shift >= 1) return 0;
    return (1 - shift) * (2 + std::cos(2 * pi * shift)) / 3 + std::sin(2 * pi * shift) / (2 * pi);
}

WindowRow lay_row(double side, bool periodic, double length, double most_stride) {
    if (side <= length + slack) return {.length = side, .is_tapered = !periodic};
    const double way = periodic ? side : side - length;
    const double strides = rounded_up(way / most_stride);
    return {.length = length,
            .stride = way / strides,
            .count = static_cast<std::size_t>(strides) + !periodic};
}

}  // namespace

float WindowRow::weight(double place) const {
    if (!is_tapered) return 1;
    const float root = std::sin(static_cast<float>(pi * place));
    return root * root;
}

double WindowRow::coefficient(int harmonic) const {
    if (harmonic == 0) return is_tapered ? 0.5 : 1;
    return is_tapered && std::abs(harmonic) == 1 ? -0.25 : 0;
}

double WindowRow::redundancy() const {
    // The stride is so long that only neighbours overlap to speak of.
    return 1 + 2 * (1 - 1 / static_cast<double>(count)) * std::pow(correlation(stride / length), 2);
}

Windows lay_windows(const Frame& frame, int size, double range) {
    const double length = size / (2 * range);
    // Overlap wins back what the taper fades out, at up to four times the work. So windows overlap
    // by half where there are few, and not at all where there are enough for a smooth picture.
    constexpr double enough_windows = 36;
    const double stride = std::clamp(std::sqrt(frame.area() / enough_windows), length / 2, length);
    Windows windows;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        WindowRow& row = windows[axis];
        row = lay_row(frame.sides[axis], frame.periodic, length, stride);
        row.harmonics = std::min(static_cast<int>(rounded_up(range * row.length)), size / 2);
    }
    return windows;
}

}  // namespace dartfield::analysis
