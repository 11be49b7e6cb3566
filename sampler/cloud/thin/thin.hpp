// A whole call of `thin`, written once for the host and the device: find the radius, throw the
// darts, put them in order, and deliver their indices.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "sampler/call.hpp"
#include "sampler/cloud/progressive.hpp"
#include "sampler/cloud/thin/radius_search.hpp"
#include "sampler/cloud/thin/survey.hpp"
#include "sampler/cloud/thin/thinner.hpp"

namespace dartfield::detail::thinning {

/// The least distance between two darts, or `reach` if that is less.
template <typename Executor, int Dimension>
double least_distance(Executor& executor, const Array<Dart<Dimension>>& darts, double reach,
                      const Bulk<Dimension>& bulk) {
    const SortedDarts<Dimension> sorted =
        sort_into_rows(executor, Gauge<Dimension>(reach, bulk), darts);
    const auto nearest = [table = sorted.table] DARTFIELD_KERNEL(Index dart) {
        const Place<Dimension> place = table.darts[dart].place;
        if (!Executor::is_device) table.prefetch_after(dart);
        Least<double> least;
        table.visit_near(place, dart, [&](Index other) {
            least =
                least + Least<double>{squared_distance<Dimension>(place, table.darts[other].place)};
            return false;
        });
        return least;
    };
    return std::min(
        reach, std::sqrt(executor.template sum<Least<double>>(darts.size(), nearest, 32).value));
}

/// Leaves the first `count` to arrive in `kept`, at the radius that it returns.
template <typename Executor, int Dimension>
double keep_count(Thinner<Executor, Dimension>& thinner, std::uint64_t count,
                  Array<Dart<Dimension>>& kept, const Checkpoint& checkpoint) {
    // Nobody knows how many tries there will be, so each counts for a share of what is left.
    constexpr double share_of_try = 0.25;
    double left = 1;
    const double radius = search_radius(
        count, thinner.source.cloud.count, Dimension,
        find_sparseness(thinner.executor, thinner.source), [&](double tried) {
            auto darts = thinner.throw_darts(
                tried, [&](double share) { checkpoint(1 - left * (1 - share_of_try * share)); });
            left *= 1 - share_of_try;
            if (darts.size() < count) return Trial{tried, darts.size()};
            kept = std::move(darts);
            const double reach = std::min(tried * widest_raise, max_cloud_length);
            return Trial{least_distance(thinner.executor, kept, reach, thinner.bulk), kept.size()};
        });
    kept.shorten(count);
    return radius;
}

template <typename Executor, int Dimension>
Array<std::uint64_t> rising_indices(Executor& executor, const Array<Dart<Dimension>>& darts,
                                    std::size_t cloud_size) {
    Array<std::uint64_t> indices(executor, darts.size());
    Array<Index> unused(executor, darts.size());
    executor.for_each(darts.size(), [darts = darts.data(), indices = indices.data(),
                                     unused = unused.data()] DARTFIELD_KERNEL(Index dart) {
        indices[dart] = darts[dart].index;
        unused[dart] = 0;
    });
    executor.sort(indices, unused, static_cast<int>(std::bit_width(cloud_size)));
    return indices;
}

template <typename Executor, int Dimension>
Array<std::uint64_t> progressive_indices(Executor& executor, const Array<Dart<Dimension>>& darts,
                                         double radius, std::uint64_t seed,
                                         const Checkpoint& checkpoint) {
    const Array<Place<Dimension>> places(executor, darts.size());
    executor.for_each(darts.size(), [darts = darts.data(), places = places.data()] DARTFIELD_KERNEL(
                                        Index dart) { places[dart] = darts[dart].place; });
    const CloudView view{reinterpret_cast<const std::byte*>(places.data()), places.size(),
                         sizeof(Place<Dimension>), Dimension, false};
    const CloudBox<Dimension> box = find_bulk(executor, Source<Dimension>::of(view, seed)).box;
    // The steps of radius span no more than this.
    const double unit = std::max(radius, 0x1p-42 * box.longest_side());
    const PackedCloud<Dimension> cloud{.points = {places.data(), Precision::float64},
                                       .sizes = nullptr,
                                       .count = places.size(),
                                       .box = box,
                                       .is_periodic = false,
                                       .unit = unit,
                                       .is_uneven = true};
    const Array<Index> order = progressive_order(executor, cloud, seed, checkpoint);
    Array<std::uint64_t> indices(executor, darts.size());
    executor.for_each(darts.size(), [darts = darts.data(), order = order.data(),
                                     indices = indices.data()] DARTFIELD_KERNEL(Index at) {
        indices[at] = darts[order[at]].index;
    });
    return indices;
}

template <int Dimension, typename Executor>
Outcome run_in(Executor& executor, const ThinJob& job, const CloudView& cloud) {
    const Options& options = job.options;
    const auto checkpoint_for = [&](int stage) -> Checkpoint {
        return [&, stage](double share) {
            checkpoint(options, 0.99 * (stage + share) / (options.progressive ? 2 : 1));
        };
    };
    const auto source = Source<Dimension>::of(cloud, options.seed);
    check_coordinates(executor, source);
    const Bulk<Dimension> bulk = find_bulk(executor, source);
    Thinner<Executor, Dimension> thinner(executor, source, bulk);
    thinner.list_waves();

    Array<Dart<Dimension>> kept;
    const double radius = options.count
                              ? keep_count(thinner, *options.count, kept, checkpoint_for(0))
                              : *options.radius;
    if (!options.count) kept = thinner.throw_darts(radius, checkpoint_for(0));

    const IndexSpan out = job.provide(kept.size());
    const Array<std::uint64_t> indices =
        options.progressive
            ? progressive_indices(executor, kept, radius, options.seed, checkpoint_for(1))
            : rising_indices(executor, kept, cloud.count);
    executor.copy(out.data, indices.data(), indices.size() * sizeof(std::uint64_t));
    return {indices.size(), radius};
}

template <typename Executor>
Outcome run(Executor& executor, const ThinJob& job) {
    Outcome outcome{0, job.options.radius.value_or(0)};
    if (job.cloud.count > 0) {
        Array<std::byte> storage;
        const CloudView cloud = import_cloud(executor, job.cloud, "the cloud", storage);
        outcome = cloud.dimension == 2 ? run_in<2>(executor, job, cloud)
                                       : run_in<3>(executor, job, cloud);
    }
    checkpoint(job.options, 1);
    return outcome;
}

}  // namespace dartfield::detail::thinning
