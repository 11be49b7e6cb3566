// Dart throwing on a cloud: its points are the darts, and arrive in hashed order.
//
// A round takes the darts up to some time of arrival. Those that a kept point rules out are culled
// first, so that few are left to decide among themselves.
#pragma once

#include <cmath>
#include <cstdint>

#include "sampler/cloud/cell_table.hpp"
#include "sampler/parallel/fates.hpp"
#include "sampler/parallel/reals.hpp"

namespace dartfield::detail {

/// A view, for kernels to copy.
template <int Dimension>
struct PackedCloud {
    /// Packed, `Dimension` numbers to a point.
    Reals points;
    /// As in `CloudPoint`. If there are none, all are 1.
    const float* sizes;
    std::size_t count;
    /// A progressive order starts at its size. If it is periodic it must hold every point.
    CloudBox<Dimension> box;
    bool is_periodic;
    /// What radii are multiples of.
    double unit;
    /// Sparse points may surround dense clumps, as they may in a caller's cloud.
    bool is_uneven = false;

    DARTFIELD_RULE CloudPoint<Dimension> operator[](Index index) const {
        const float size =
            sizes == nullptr ? 1
                             : std::min(std::max(sizes[index], 1.0F), float{1 << max_cloud_octave});
        Place<Dimension> place{};
        for (int axis = 0; axis < Dimension; ++axis)
            place[axis] = points.get(std::size_t{index} * Dimension + axis);
        return {place, size, no_index};
    }
};

struct Octaves {
    std::uint32_t bits = 0;
    DARTFIELD_RULE friend Octaves operator+(Octaves a, Octaves b) { return {a.bits | b.bits}; }
};

/// For `decide`.
template <int Dimension>
struct CloudRivals {
    CellTable<Dimension> table;
    const Index* arrivals;

    template <typename Action>
    DARTFIELD_RULE void operator()(Index dart, Action action) const {
        table.visit_conflicts(table.points[dart], [&](Index other, double /*closeness*/) {
            const bool is_earlier = arrivals[other] < arrivals[dart] ||
                                    (arrivals[other] == arrivals[dart] && other < dart);
            return is_earlier && action(other);
        });
    }
};

/// Everything is public because nvcc allows device lambdas only in public functions.
template <typename Executor, int Dimension>
struct CloudSampler {
    using Grid = CloudGrid<Dimension>;
    using Point = CloudPoint<Dimension>;

    CloudSampler(Executor& its_executor, const PackedCloud<Dimension>& its_cloud)
        : executor(its_executor),
          cloud(its_cloud),
          arrivals(executor, cloud.count),
          clear_radii(executor, cloud.count),
          labels(executor, cloud.count),
          kept(executor, cloud.count) {}

    void shuffle(std::uint64_t seed) {
        used_octaves = executor
                           .template sum<Octaves>(
                               cloud.count,
                               [=, cloud = cloud, key = mix(seed + golden_step),
                                times = arrivals.data(), radii = clear_radii.data(),
                                labels = labels.data()] DARTFIELD_KERNEL(Index index) {
                                   labels[index] = 0;
                                   times[index] = static_cast<Index>(mix(mix(key + index)) >> 32);
                                   radii[index] = HUGE_VALF;
                                   return Octaves{1U << cloud[index].octave()};
                               })
                           .bits;
    }

    /// Throws the darts that arrive by `last_arrival` and have not been kept, at a radius that is
    /// no larger than in any round before. Those that it keeps get the label.
    void play_round(float radius, Index last_arrival, std::uint8_t label) {
        const Grid grid =
            Grid::over(cloud.box, cloud.is_periodic, radius * cloud.unit, used_octaves);
        const std::size_t first_new = kept_count;
        Array<Index> darts =
            cull(grid, radius, 0,
                 select(executor, cloud.count,
                        [=, times = arrivals.data(),
                         radii = clear_radii.data()] DARTFIELD_KERNEL(Index index) {
                            return (times[index] <= last_arrival) & (radius <= radii[index]);
                        }));
        // All the darts of a clump may be rivals. Letting the earliest go first changes no result,
        // and keeps the time linear.
        const int heats =
            cloud.is_uneven ? static_cast<int>(std::bit_width(darts.size() >> 7)) / 5 : 0;
        for (int shift = 5 * heats; shift > 0; shift -= 5) {
            const auto is_early = [last = last_arrival >> shift, times = arrivals.data(),
                                   indices = darts.data()] DARTFIELD_KERNEL(Index dart) {
                return times[indices[dart]] <= last;
            };
            keep(resolve(grid,
                         gather(executor, darts.data(), select(executor, darts.size(), is_early))),
                 label);
            darts = cull(grid, radius, first_new, darts);
        }
        keep(resolve(grid, darts), label);
    }

    void keep(const Array<Index>& winners, std::uint8_t label) {
        executor.for_each(
            winners.size(),
            [=, cloud = cloud, indices = winners.data(), radii = clear_radii.data(),
             labels = labels.data(), out = kept.data() + kept_count] DARTFIELD_KERNEL(Index index) {
                out[index] = cloud[indices[index]];
                radii[indices[index]] = 0;
                labels[indices[index]] = label;
            });
        kept_count += winners.size();
    }

    /// The darts that conflict with no kept point from `first_kept` on.
    Array<Index> cull(const Grid& grid, float radius, std::size_t first_kept,
                      const Array<Index>& darts) {
        Array<Index> heads;
        const CellTable<Dimension> table =
            make_table(executor, grid, kept.data() + first_kept, kept_count - first_kept, heads);
        const auto has_room = [=, cloud = cloud, indices = darts.data(),
                               radii = clear_radii.data()] DARTFIELD_KERNEL(Index dart) {
            return !table.visit_conflicts(
                cloud[indices[dart]], [&](Index /*point*/, double closeness) {
                    radii[indices[dart]] =
                        radius * sqrtf(static_cast<float>(closeness)) * (1 + 0x1p-20F);
                    return true;
                });
        };
        return gather(executor, darts.data(), select(executor, darts.size(), has_room, 32));
    }

    /// The darts that no earlier one of them rules out.
    Array<Index> resolve(const Grid& grid, const Array<Index>& darts) {
        const Array<Point> points(executor, darts.size());
        const Array<Fate> fates(executor, darts.size());
        const Array<Index> times = gather(executor, arrivals.data(), darts);
        executor.for_each(darts.size(), [cloud = cloud, indices = darts.data(), out = points.data(),
                                         fates = fates.data()] DARTFIELD_KERNEL(Index dart) {
            out[dart] = cloud[indices[dart]];
            fates[dart] = Fate::open;
        });
        Array<Index> heads;
        const CloudRivals<Dimension> rivals{
            make_table(executor, grid, points.data(), darts.size(), heads), times.data()};
        const auto wins = [=, fates = fates.data()] DARTFIELD_KERNEL(Index dart) {
            return decide(dart, fates, rivals) == Fate::kept;
        };
        return gather(executor, darts.data(), select(executor, darts.size(), wins, 64));
    }

    Executor& executor;
    PackedCloud<Dimension> cloud;
    std::uint32_t used_octaves = 0;
    Array<Index> arrivals;
    /// For each dart, a radius above which some kept point is known to rule it out.
    Array<float> clear_radii;
    /// 0 for a dart that has not been kept.
    Array<std::uint8_t> labels;
    Array<Point> kept;
    std::size_t kept_count = 0;
};

}  // namespace dartfield::detail
