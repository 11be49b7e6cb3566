// A mask as a summed-area table, which tells how any rectangle lies in it with four loads.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sampler/maps/texels.hpp"
#include "sampler/parallel/algorithms.hpp"
#include "sampler/region/rect.hpp"

namespace dartfield::detail {

struct Mask {
    /// For each corner of the texels: how many below it and to its left are not 0.
    const std::uint32_t* sums = nullptr;
    Stretch stretch{};

    [[nodiscard]] DARTFIELD_RULE Fit fit(const Rect& rect) const {
        const int left = stretch.texel(0, rect.low[0]);
        const int right = stretch.texel(0, rect.high[0]) + 1;
        const int bottom = stretch.texel(1, rect.low[1]);
        const int top = stretch.texel(1, rect.high[1]) + 1;
        const std::size_t pitch = stretch.size[0] + 1;
        const std::uint32_t* const below = sums + bottom * pitch;
        const std::uint32_t* const above = sums + top * pitch;
        const std::uint32_t allowed = above[right] - above[left] - below[right] + below[left];
        if (allowed == 0) return Fit::outside;
        const auto all = static_cast<std::uint32_t>((right - left) * (top - bottom));
        return allowed == all ? Fit::inside : Fit::straddles;
    }
};

template <typename Executor>
Array<std::uint32_t> sum_mask(Executor& executor, const Texels& texels) {
    const int pitch = texels.width() + 1;
    const int rows = texels.height() + 1;
    Array<std::uint32_t> table(executor, static_cast<std::size_t>(pitch) * rows);
    std::uint32_t* const sums = table.data();
    executor.for_each(
        rows,
        [=] DARTFIELD_KERNEL(Index y) {
            std::uint32_t* const row = sums + std::size_t{y} * pitch;
            std::uint32_t sum = 0;
            row[0] = 0;
            for (int x = 1; x < pitch; ++x) {
                sum += y > 0 && texels.at(x - 1, static_cast<int>(y) - 1) != 0;
                row[x] = sum;
            }
        },
        pitch);
    for_each_band(executor, pitch, rows, [=] DARTFIELD_KERNEL(int begin, int end) {
        std::uint32_t* row = sums;
        for (int y = 1; y < rows; ++y, row += pitch) {
            for (int x = begin; x < end; ++x) row[pitch + x] += row[x];
        }
    });
    return table;
}

}  // namespace dartfield::detail
