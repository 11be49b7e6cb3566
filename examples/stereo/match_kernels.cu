// Block matching with `__vsadu4`, which sums the absolute differences of four pixels at once.
//
// A thread walks down one column of its block's tile with the sums of every disparity in registers.
// At each step one row enters the window and one leaves, so the window's height costs nothing.
#include <algorithm>
#include <functional>

#include "examples/stereo/kernels.hpp"

namespace stereo {
namespace {

constexpr int tile_width = 128;
/// Taller tiles share more of the work of filling the first window, but leave fewer threads.
constexpr int tile_height = 8;
constexpr int tile_rows = tile_height + window_height - 1;

/// The part of an image that a block reads, `Spare` columns wider than its own windows. Each word
/// holds the four pixels that start at its column. That is four times the memory, but a window at
/// any disparity is then two aligned loads, and a warp's loads fall in 32 different banks.
template <int Spare>
struct Tile {
    static constexpr int columns = tile_width + window_width - 4 + Spare;

    /// Beyond the image it repeats the edge, which only pixels that cannot be searched will read.
    __device__ void load(const View<std::uint8_t>& image, int left, int top) {
        for (int index = static_cast<int>(threadIdx.x); index < tile_rows * columns;
             index += tile_width) {
            const int row = index / columns;
            const int column = index % columns;
            const int y = std::clamp(top + row, 0, image.height - 1);
            std::uint32_t word = 0;
            for (int byte = 0; byte < 4; ++byte) {
                const int x = std::clamp(left + column + byte, 0, image.width - 1);
                word |= std::uint32_t{image(x, y)} << 8 * byte;
            }
            words[row][column] = word;
        }
    }

    std::uint32_t words[tile_rows][columns];
};

struct Tiles {
    /// The texture takes one more column on the right, and the disparities more on the left.
    Tile<1> left;
    Tile<disparity_count - 1> right;
};

/// Between the rows of two windows.
__device__ std::uint32_t sum_differences(const std::uint32_t* ours, const std::uint32_t* theirs) {
    static_assert(window_width == 8);
    return __vsadu4(ours[0], theirs[0]) + __vsadu4(ours[4], theirs[4]);
}

/// Adds a row of the tiles to this thread's sums, or takes it away.
template <typename Operation>
__device__ void update(Sums& sums, const Tiles& tiles, int row, Operation operation) {
    const std::uint32_t* const left = &tiles.left.words[row][threadIdx.x];
    const std::uint32_t* const right = &tiles.right.words[row][threadIdx.x + disparity_count - 1];
    sums.texture = operation(sums.texture, sum_differences(left, left + 1));
    STEREO_UNROLL
    for (int d = 0; d < disparity_count; ++d)
        sums.costs[d] = operation(sums.costs[d], sum_differences(left, right - d));
}

__global__ __launch_bounds__(tile_width) void find_matches(const MatchImages images) {
    __shared__ Tiles tiles;
    const int left = static_cast<int>(blockIdx.x) * tile_width;
    const int top = static_cast<int>(blockIdx.y) * tile_height;
    tiles.left.load(images.left, left - window_left, top - window_top);
    tiles.right.load(images.right, left - window_left - (disparity_count - 1), top - window_top);
    __syncthreads();

    const int x = left + static_cast<int>(threadIdx.x);
    Sums sums{};
    for (int row = 0; row < window_height - 1; ++row) update(sums, tiles, row, std::plus());
    for (int row = 0; row < tile_height && images.left.contains(x, top + row); ++row) {
        const int y = top + row;
        update(sums, tiles, row + window_height - 1, std::plus());
        const Match match =
            can_search(x, y, images.left.width, images.left.height) ? best_match(sums) : no_match;
        update(sums, tiles, row, std::minus());

        images.matches(x, y) = match;
        if (match != no_match) atomicMin(&images.claims(claimed_column(match, x), y), match);
    }
}

/// A kernel of its own, since a pixel's rivals may be in another block.
__global__ void drop_occluded(const MatchImages images) {
    const auto x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const auto y = static_cast<int>(blockIdx.y);
    if (x < images.disparity.width)
        images.disparity(x, y) = unless_occluded(images.matches(x, y), x, &images.claims(0, y));
}

}  // namespace

void match_async(const MatchImages& images, cudaStream_t stream) {
    const View<Match>& claims = images.claims;
    static_assert(no_match == 0xffffffff);
    check(
        cudaMemsetAsync(claims.pixels, 0xff, claims.pitch * claims.height * sizeof(Match), stream),
        "clearing the claims");
    find_matches<<<grid_over(claims, tile_width, tile_height), tile_width, 0, stream>>>(images);
    check(cudaGetLastError(), "launching find_matches");
    drop_occluded<<<grid_over(claims, 256, 1), 256, 0, stream>>>(images);
    check(cudaGetLastError(), "launching drop_occluded");
}

}  // namespace stereo
