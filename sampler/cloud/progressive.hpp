// Orders a finished set so that every prefix is well spread: the cloud sampler picks from it at
// radii that shrink by 2^(-1/6). Sampling with a shrinking radius instead would bias the set
// itself.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numbers>

#include "sampler/cloud/cloud_sampler.hpp"

namespace dartfield::detail {

/// 2^(step / 6), with the same bits on every machine.
inline float radius_of_step(int step) {
    constexpr std::array sixths{1.0F,      1.122462F, 1.259921F, std::numbers::sqrt2_v<float>,
                                1.587401F, 1.781797F};
    return std::ldexp(sixths[step % 6], step / 6);
}

/// The indices of a cloud's points, which are `cloud.unit` or more apart, in progressive order.
/// `checkpoint` is called with the share that is done, and may throw.
template <typename Executor, int Dimension>
Array<Index> progressive_order(Executor& executor, const PackedCloud<Dimension>& cloud,
                               std::uint64_t seed, const std::function<void(double)>& checkpoint) {
    // A round is nearly maximal with this many darts for each point so far, so only the last few
    // rounds have to look at every point.
    constexpr double darts_per_point = 12;
    constexpr double least_darts = 4096;
    constexpr int last_step = 255;
    constexpr int time_bits = 24;

    CloudSampler<Executor, Dimension> sampler(executor, cloud);
    sampler.shuffle(seed);

    const double across = cloud.box.longest_side() / cloud.unit;
    int step = 0;
    while (step < last_step && radius_of_step(step) < across) ++step;
    const auto count = static_cast<double>(cloud.count);
    for (; step > 0 && sampler.kept_count < cloud.count; --step) {
        const auto so_far = static_cast<double>(sampler.kept_count);
        // While there are few points nothing culls the darts, and all of them would be rivals.
        const double darts =
            std::max(darts_per_point * so_far, std::min(64 * (1 + so_far), least_darts));
        const double share = std::min(darts / count, 1.0);
        sampler.play_round(radius_of_step(step), static_cast<Index>(share * UINT32_MAX),
                           static_cast<std::uint8_t>(step));
        checkpoint(so_far / count);
    }

    Array<std::uint64_t> keys(executor, cloud.count);
    Array<Index> order(executor, cloud.count);
    // The points that no round picks come last.
    executor.for_each(cloud.count,
                      [=, times = sampler.arrivals.data(), steps = sampler.labels.data(),
                       keys = keys.data(), order = order.data()] DARTFIELD_KERNEL(Index index) {
                          keys[index] = static_cast<Index>(last_step - steps[index]) << time_bits |
                                        times[index] >> (32 - time_bits);
                          order[index] = index;
                      });
    executor.sort(keys, order, 32);
    return order;
}

}  // namespace dartfield::detail
