#include <cstdlib>
#include <vector>

#include "examples/stereo/matching.hpp"

namespace stereo {
namespace {

using Grey = Image<std::uint8_t>;

/// Between the window of a pixel in one image, and that window moved to the left in another.
std::uint32_t sum_differences(const Grey& image, const Grey& other, int x, int y, int shift) {
    std::uint32_t sum = 0;
    for (int row = y - window_top; row < y - window_top + window_height; ++row) {
        const std::uint8_t* const ours = &image(x - window_left, row);
        const std::uint8_t* const theirs = &other(x - window_left - shift, row);
        for (int column = 0; column < window_width; ++column)
            sum += std::abs(ours[column] - theirs[column]);
    }
    return sum;
}

Match match_pixel(const Pair& pair, int x, int y) {
    if (!can_search(x, y, pair.left.width, pair.left.height)) return no_match;
    Sums sums{.costs = {}, .texture = sum_differences(pair.left, pair.left, x, y, -1)};
    for (int d = 0; d < disparity_count; ++d)
        sums.costs[d] = sum_differences(pair.left, pair.right, x, y, d);
    return best_match(sums);
}

}  // namespace

Image<Disparity> match_on_cpu(const Pair& pair) {
    const int width = pair.left.width;
    Image<Disparity> disparity(width, pair.left.height);
    for (int y = 0; y < disparity.height; ++y) {
        std::vector<Match> matches(width);
        std::vector<Match> claims(width, no_match);
        for (int x = 0; x < width; ++x) {
            matches[x] = match_pixel(pair, x, y);
            if (matches[x] == no_match) continue;
            Match& claim = claims[claimed_column(matches[x], x)];
            claim = std::min(claim, matches[x]);
        }
        for (int x = 0; x < width; ++x)
            disparity(x, y) = unless_occluded(matches[x], x, claims.data());
    }
    return disparity;
}

}  // namespace stereo
