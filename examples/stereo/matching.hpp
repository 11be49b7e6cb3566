// The rules of block matching, which the CPU and the GPU share. They use whole numbers only, so the
// two agree exactly.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "examples/stereo/image.hpp"

// An array stays in registers only if every index into it is a constant.
#ifdef __CUDA_ARCH__
#define STEREO_UNROLL _Pragma("unroll")
#else
#define STEREO_UNROLL
#endif

namespace stereo {

/// The disparities that are tried, from 0.
inline constexpr int disparity_count = 64;

/// A pixel's window, and how far it reaches to the left and upward. A row of it is two words.
inline constexpr int window_width = 8;
inline constexpr int window_height = 9;
inline constexpr int window_left = window_width / 2;
inline constexpr int window_top = window_height / 2;

/// In sixteenths of a pixel.
using Disparity = std::uint16_t;
inline constexpr int subpixels = 16;
inline constexpr Disparity no_disparity = 0;

/// A cost in the high half and a disparity in the low, so that the least is the best.
using Match = std::uint32_t;
inline constexpr Match no_match = UINT32_MAX;

/// Sums of absolute differences over one window of the left image.
struct Sums {
    /// From the right image, at each disparity.
    std::array<std::uint32_t, disparity_count> costs;
    /// From itself, one pixel to the right.
    std::uint32_t texture;
};

/// Whether every pixel that the sums read is in the images.
STEREO_HOST_DEVICE inline bool can_search(int x, int y, int width, int height) {
    return x - window_left >= disparity_count - 1 && x - window_left + window_width < width &&
           y >= window_top && y - window_top + window_height <= height;
}

/// The cheapest disparity, unless the window is blank, a distant one is nearly as cheap, or the
/// true one may lie beyond those that were tried.
STEREO_HOST_DEVICE inline Match best_match(const Sums& sums) {
    constexpr std::uint32_t least_texture = 2 * window_width * window_height;
    constexpr std::uint32_t least_rival_percent = 125;

    std::uint32_t least = UINT32_MAX;
    STEREO_UNROLL
    for (int d = 0; d < disparity_count; ++d)
        least = std::min(least, sums.costs[d] * disparity_count + d);
    const auto best = static_cast<int>(least % disparity_count);
    const std::uint32_t cost = least / disparity_count;
    if (sums.texture < least_texture || best == 0 || best == disparity_count - 1) return no_match;

    int before = 0;
    int after = 0;
    std::uint32_t rival = UINT32_MAX;
    STEREO_UNROLL
    for (int d = 0; d < disparity_count; ++d) {
        if (d == best - 1) before = static_cast<int>(sums.costs[d] - cost);
        if (d == best + 1) after = static_cast<int>(sums.costs[d] - cost);
        if (d < best - 1 || d > best + 1) rival = std::min(rival, sums.costs[d]);
    }
    if (100 * rival <= least_rival_percent * cost) return no_match;

    // Absolute differences fall and rise in a V, whose tip is rounded to the nearest subpixel.
    // Ties go to the lower disparity, so `before` is not 0.
    const int slope = std::max(before, after);
    const int tip = (subpixels * (slope + before - after) + slope) / (2 * slope) - subpixels / 2;
    return cost << 16 | static_cast<std::uint32_t>(best * subpixels + tip);
}

STEREO_HOST_DEVICE inline Disparity disparity_of(Match match) {
    return static_cast<Disparity>(match);
}

/// The column of the right image that a match at column `x` claims to see.
STEREO_HOST_DEVICE inline int claimed_column(Match match, int x) {
    return x - (disparity_of(match) + subpixels / 2) / subpixels;
}

/// A pixel that the right camera cannot see claims one that belongs to another surface, and loses.
/// `claims` is a row of the best match that claims each pixel of the right image.
STEREO_HOST_DEVICE inline Disparity unless_occluded(Match match, int x, const Match* claims) {
    if (match == no_match) return no_disparity;
    const int gap = disparity_of(match) - disparity_of(claims[claimed_column(match, x)]);
    return gap >= -subpixels && gap <= subpixels ? disparity_of(match) : no_disparity;
}

/// Sums every window afresh: slow, and plain enough to judge the GPU by.
[[nodiscard]] Image<Disparity> match_on_cpu(const Pair& pair);

}  // namespace stereo
