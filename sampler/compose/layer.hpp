// The points of one class, in an executor's memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "sampler/parallel/algorithms.hpp"
#include "sampler/parallel/reals.hpp"

namespace dartfield::detail {

struct Layer {
    Precision precision = Precision::float64;
    std::size_t count = 0;
    Array<std::byte> point_storage{};
    /// The class's radius, or the request's, or the one that was found for its count.
    double radius = 0;
    /// No two of its points are closer.
    double least_distance = 0;
    /// Only where points differ in radius: each one's, in the output type.
    Array<std::byte> radius_storage{};
    /// Only where a map is to steer a progressive order: how far apart points are, in least
    /// distances.
    Array<float> spacings{};
    /// Only while a count is yet to be cut from it: when each point was kept.
    Array<Index> arrivals{};

    [[nodiscard]] Reals points() const { return {point_storage.data(), precision}; }
    [[nodiscard]] Reals radii() const { return {radius_storage.data(), precision}; }
};

/// Leaves only the points at `indices`, in that order.
template <typename Executor>
void rearrange(Executor& executor, Layer& layer, const Array<Index>& indices) {
    const Reals points = layer.points();
    const Reals radii = layer.radii();
    Array<std::byte> new_points(executor, indices.size() * point_bytes(layer.precision));
    Array<std::byte> new_radii;
    if (radii.data != nullptr) new_radii = {executor, indices.size() * real_bytes(layer.precision)};
    executor.for_each(
        indices.size(),
        [=, from = indices.data(), to = Reals{new_points.data(), layer.precision},
         to_radii = Reals{new_radii.data(), layer.precision}] DARTFIELD_KERNEL(Index index) {
            to.set_point(index, points.point(from[index]));
            if (radii.data != nullptr) to_radii.set(index, radii.get(from[index]));
        });
    layer.count = indices.size();
    layer.point_storage = std::move(new_points);
    layer.radius_storage = std::move(new_radii);
    if (layer.spacings.data() != nullptr)
        layer.spacings = gather(executor, layer.spacings.data(), indices);
}

template <typename Executor, typename Value>
void append(Executor& executor, Array<Value>& front, const Array<Value>& back) {
    if (back.size() == 0) return;
    Array<Value> both(executor, front.size() + back.size());
    executor.copy(both.data(), front.data(), front.size() * sizeof(Value));
    executor.copy(both.data() + front.size(), back.data(), back.size() * sizeof(Value));
    front = std::move(both);
}

/// For two layers that have the same arrays, each exactly full.
template <typename Executor>
void append(Executor& executor, Layer& front, const Layer& back) {
    front.count += back.count;
    append(executor, front.point_storage, back.point_storage);
    append(executor, front.radius_storage, back.radius_storage);
    append(executor, front.spacings, back.spacings);
    append(executor, front.arrivals, back.arrivals);
}

/// The indices of the `count` least of some arrivals, rising. Ties go to the lower index.
template <typename Executor>
Array<Index> earliest(Executor& executor, const Array<Index>& arrivals, std::size_t count) {
    const Index* const times = arrivals.data();
    const std::size_t total = arrivals.size();
    // An arrival leads with its round. Only a few late rounds have to be sorted to find the
    // surplus.
    Array<Index> late;
    for (Index round = 8; late.size() < total - count; --round) {
        late = select(executor, total,
                      [=] DARTFIELD_KERNEL(Index index) { return times[index] >> 28 >= round; });
    }
    Array<std::uint64_t> keys(executor, late.size());
    executor.for_each(late.size(), [=, indices = late.data(), keys = keys.data()] DARTFIELD_KERNEL(
                                       Index index) { keys[index] = times[indices[index]]; });
    executor.sort(keys, late, 32);

    const Array<std::uint8_t> stays(executor, total);
    set_all(executor, stays.data(), total, std::uint8_t{1});
    executor.for_each(total - count, [dropped = late.data() + late.size() - (total - count),
                                      stays = stays.data()] DARTFIELD_KERNEL(Index index) {
        stays[dropped[index]] = 0;
    });
    return executor.flagged(stays.data(), total);
}

}  // namespace dartfield::detail
