// The blur under which dots and ink are compared: Wendland's (1 - q)^4 (1 + 4 q), at q widths from
// its centre. Its spectrum is positive, without which dots would gather in pairs.
//
// Other dots push a dot away, and ink pulls it, through the same kernel. The two cancel where the
// dots have the ink's tone, so only the error moves them. The idea is that of Schmaltz et al.'s
// electrostatic halftoning, with a short range that follows the spacing of the dots.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "stipple/ink_grid.hpp"

namespace dartfield::detail {

/// Of a kernel of width 1.
inline constexpr double kernel_volume = std::numbers::pi / 7;
/// The most texels that a kernel may span.
inline constexpr int max_kernel_texels = 162;

/// The kernel's slope at a distance, over that distance.
inline float kernel_slope(float distance) {
    // The positive part of 1 - distance, doubled. A comparison would not be vectorised.
    const float rest = (1 - distance) + std::abs(1 - distance);
    return -2.5F * rest * rest * rest;
}

/// (1 - t^2)^3 along one axis, integrated exactly over each texel, so that flat ink pulls nowhere.
struct KernelProfile {
    // NOLINTNEXTLINE(*-member-init): only `count` of each array are ever written or read.
    KernelProfile(const Stretch& texels, int axis, double centre, double width)
        : first(texels.texel(axis, centre - width)),
          count(std::min(texels.texel(axis, centre + width) - first + 1, max_kernel_texels)) {
        const auto start =
            static_cast<float>((coordinate_of(texels, axis, first) - centre) / width);
        const auto step = static_cast<float>(1 / (texels.scale[axis] * width));
        float last_height = 0;
        float last_area = 0;
        for (int edge = 0; edge <= count; ++edge) {
            const float t =
                std::min(std::max(start + step * static_cast<float>(edge), -1.0F), 1.0F);
            const float square = t * t;
            const float height = (1 - square) * (1 - square) * (1 - square);
            const float area = t * (1 + square * (-1 + square * (0.6F - square * (1.0F / 7))));
            if (edge > 0) {
                weights[edge - 1] = area - last_area;
                slopes[edge - 1] = last_height - height;
            }
            last_height = height;
            last_area = area;
        }
    }

    int first;
    int count;
    std::array<float, max_kernel_texels> weights;
    std::array<float, max_kernel_texels> slopes;
};

/// The blurred ink at a place, and its slope, with lengths in widths.
struct BlurredInk {
    double height;
    Point2<double> slope;
};

inline BlurredInk blur(const InkGrid& grid, Point2<double> place, double width) {
    // The product of two profiles stands in for the round kernel, with the same volume, and the
    // same pull at a straight edge.
    constexpr double narrowing = 0.7366;
    constexpr double scale = kernel_volume * (35.0 / 32) * (35.0 / 32);
    const KernelProfile across(grid.texels(), 0, place[0], narrowing * width);
    const KernelProfile up(grid.texels(), 1, place[1], narrowing * width);
    float height = 0;
    Point2<float> slope{};
    for (int y = 0; y < up.count; ++y) {
        const float* const row = grid.row(up.first + y) + across.first;
        float row_height = 0;
        float row_slope = 0;
        for (int x = 0; x < across.count; ++x) {
            row_height += row[x] * across.weights[x];
            row_slope += row[x] * across.slopes[x];
        }
        height += row_height * up.weights[y];
        slope[0] += row_slope * up.weights[y];
        slope[1] += row_height * up.slopes[y];
    }
    return {scale * height, {scale / narrowing * slope[0], scale / narrowing * slope[1]}};
}

}  // namespace dartfield::detail
