// A composer's work, written once for the host and the device: place each class in turn, put it in
// order, and deliver them all.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>

#include "sampler/cloud/progressive.hpp"
#include "sampler/compose/place_uniform.hpp"
#include "sampler/compose/place_varied.hpp"

namespace dartfield::detail {

/// Writes the columns that the output has, for a layer that starts at point `first`.
template <typename Executor>
void deliver_columns(Executor& executor, const Layer& layer, int class_index, const Output& output,
                     std::uint64_t first) {
    const std::size_t size = real_bytes(layer.precision);
    if (output.radii != nullptr) {
        Array<std::byte> same;
        if (layer.radii().data == nullptr) {
            same = {executor, layer.count * size};
            executor.for_each(layer.count,
                              [radii = Reals{same.data(), layer.precision},
                               radius = layer.radius] DARTFIELD_KERNEL(std::size_t index) {
                                  radii.set(index, radius);
                              });
        }
        executor.copy(static_cast<std::byte*>(output.radii) + first * size,
                      same.data() != nullptr ? same.data() : layer.radii().data,
                      layer.count * size);
    }
    if (output.classes != nullptr) {
        const Array<std::uint8_t> same(executor, layer.count);
        set_all(executor, same.data(), layer.count, static_cast<std::uint8_t>(class_index));
        executor.copy(output.classes + first, same.data(), layer.count);
    }
}

template <typename Executor>
void put_in_progressive_order(Scene<Executor>& scene, Layer& layer,
                              const std::function<void(double)>& checkpoint) {
    if (layer.count < 2) return;
    const Array<float> spacings = std::move(layer.spacings);
    const PackedCloud<2> cloud{layer.points(),
                               spacings.data(),
                               layer.count,
                               {scene.box.low, scene.box.high},
                               scene.options.boundary == Boundary::periodic,
                               layer.least_distance};
    rearrange(scene.executor, layer,
              progressive_order(scene.executor, cloud, scene.job.request(scene.layers.size()).seed,
                                checkpoint));
}

/// Places the next class. If `is_direct`, its points go straight to the room, and `output` says
/// where.
template <typename Executor>
Layer place_class(Scene<Executor>& scene, Engine& engine, const Room& room, bool is_direct,
                  Output& output, const std::function<void(double)>& checkpoint) {
    const Job& job = scene.job;
    const Goal goal = job.goal(scene.layers.size());
    Layer layer{
        .precision = job.request().precision, .radius = goal.radius, .least_distance = goal.radius};
    scene.begin_class();
    std::optional<Placement<Executor>> placement;
    if (scene.mean > 0) placement.emplace(scene, checkpoint);
    if (!placement || placement->share == 0) {
        if (goal.radius == 0) refuse_count(*goal.count, no_area_remedy);
        return layer;
    }
    double expected = placement->expected();
    for (const Layer& earlier : scene.layers) expected += static_cast<double>(earlier.count);
    room.check(expected, placement->least_expected());
    if (!is_direct) job.check_working_size(expected, Executor::is_device);
    if (scene.intensity) return place_varied(*placement);

    const Outcome outcome = place_uniform(*placement, engine, [&](std::uint64_t capacity) {
        if (is_direct) return (output = room.provide(capacity)).points;
        layer.point_storage = {scene.executor, capacity * point_bytes(layer.precision)};
        // The engine has a stream of its own.
        scene.executor.wait();
        return Destination{layer.point_storage.data(), capacity, layer.precision,
                           Executor::is_device};
    });
    layer.count = outcome.count;
    layer.least_distance = outcome.radius;
    if (goal.radius == 0) layer.radius = outcome.radius;
    return layer;
}

template <typename Executor>
Outcome compose(Executor& executor, const Job& job, Engine& engine, const Room& room) {
    const Options& options = job.options();
    Scene<Executor> scene(executor, job);
    const std::size_t class_count = std::max<std::size_t>(options.classes.size(), 1);
    // One uniform class needs no second look, so it can be as large as a plain box.
    const bool is_direct = class_count == 1 && !scene.map && !options.progressive;
    const int stages_per_class = options.progressive ? 2 : 1;
    double done = 0;
    const auto checkpoint_for = [&](int stage) {
        return [&, stage](double share) {
            const double stages =
                static_cast<double>(scene.layers.size()) * stages_per_class + stage + share;
            // A search for a count starts over, which progress must not.
            done =
                std::max(done, 0.99 * stages / static_cast<double>(class_count) / stages_per_class);
            job.checkpoint(done);
        };
    };

    Output output;
    std::uint64_t total = 0;
    double least_factor = HUGE_VAL;
    while (scene.layers.size() < class_count) {
        Layer layer = place_class(scene, engine, room, is_direct, output, checkpoint_for(0));
        if (options.progressive) put_in_progressive_order(scene, layer, checkpoint_for(1));
        if (options.spacing) least_factor = std::min(least_factor, scene.extremes.least);
        total += layer.count;
        scene.layers.push_back(std::move(layer));
    }

    if (output.points.data == nullptr) output = room.provide(total);
    std::uint64_t first = 0;
    for (std::size_t index = 0; index < class_count && total <= output.points.capacity; ++index) {
        const Layer& layer = scene.layers[index];
        if (!is_direct)
            executor.copy(output.points.after(first).data, layer.points().data,
                          layer.count * point_bytes(layer.precision));
        deliver_columns(executor, layer, static_cast<int>(index), output, first);
        first += layer.count;
    }
    job.checkpoint(1);
    const double radius =
        options.classes.empty() ? scene.layers[0].radius : job.least_class_distance();
    return {total, radius * (least_factor < HUGE_VAL ? least_factor : 1)};
}

}  // namespace dartfield::detail
