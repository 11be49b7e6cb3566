// What is learnt of a cloud before it is thinned: that its numbers are sound, where it mostly is,
// and how dense.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "dartfield/error.hpp"
#include "sampler/cloud/thin/gauge.hpp"
#include "sampler/cloud/thin/job.hpp"
#include "sampler/cloud/thin/radius_search.hpp"
#include "sampler/cloud/thin/source.hpp"
#include "sampler/parallel/algorithms.hpp"
#include "sampler/text.hpp"

namespace dartfield::detail::thinning {

/// For `sum`.
template <typename Value>
struct Least {
    Value value = std::numeric_limits<Value>::max();
    DARTFIELD_RULE friend Least operator+(Least a, Least b) { return a.value < b.value ? a : b; }
};

/// Copies the places of `count` points to the host: from `first` on, `stride` apart on average.
template <typename Executor, int Dimension>
std::vector<Place<Dimension>> fetch_places(Executor& executor, const Source<Dimension>& source,
                                           Index first, Index stride, Index count) {
    const Array<Place<Dimension>> places(executor, count);
    executor.for_each(count, [=, places = places.data()] DARTFIELD_KERNEL(Index at) {
        places[at] = source.place(first + at * stride + source.arrival(at) % stride);
    });
    std::vector<Place<Dimension>> copy(count);
    executor.copy(copy.data(), places.data(), count * sizeof(Place<Dimension>));
    return copy;
}

/// Throws `InvalidRequest` for the first point that is not finite, or is too large.
template <typename Executor, int Dimension>
void check_coordinates(Executor& executor, const Source<Dimension>& source) {
    const auto count = static_cast<Index>(source.cloud.count);
    const Index first =
        executor
            .template sum<Least<Index>>(count,
                                        [=] DARTFIELD_KERNEL(Index index) {
                                            bool is_sound = true;
                                            for (const double coordinate : source.place(index))
                                                is_sound &= fabs(coordinate) <= max_cloud_length;
                                            return Least<Index>{is_sound ? count : index};
                                        })
            .value;
    if (first >= count) return;
    throw InvalidRequest("point " + std::to_string(first) + " of the cloud is " +
                         point_text(fetch_places(executor, source, first, 1, 1)[0]) +
                         ": give finite coordinates, of at most " + exact_text(max_cloud_length));
}

/// Up to 256, from all through the cloud.
template <typename Executor, int Dimension>
std::vector<Place<Dimension>> few_places(Executor& executor, const Source<Dimension>& source) {
    const auto total = static_cast<Index>(source.cloud.count);
    const Index stride = (total + 255) / 256;
    return fetch_places(executor, source, 0, stride, total / stride);
}

template <typename Executor, int Dimension>
Bulk<Dimension> find_bulk(Executor& executor, const Source<Dimension>& source) {
    std::vector<Place<Dimension>> places = few_places(executor, source);
    // About 3% at each end, and at least one once there are eight.
    const std::size_t outliers = (places.size() + 24) / 32;
    Bulk<Dimension> bulk{};
    for (int axis = 0; axis < Dimension; ++axis) {
        std::ranges::sort(places, {}, [&](const Place<Dimension>& place) { return place[axis]; });
        bulk.middle[axis] = places[places.size() / 2][axis];
        bulk.box.low[axis] = places[outliers][axis];
        bulk.box.high[axis] = places[places.size() - 1 - outliers][axis];
    }
    return bulk;
}

/// Unlike the size of its box, this is right for a cloud whose parts are far apart.
template <typename Executor, int Dimension>
Sparseness find_sparseness(Executor& executor, const Source<Dimension>& source) {
    std::vector<Place<Dimension>> places = few_places(executor, source);
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    if (places.size() == 1) return {1, 1};

    std::vector<double> squares(places.size(), HUGE_VAL);
    for (std::size_t own = 0; own < places.size(); ++own) {
        for (std::size_t other = 0; other < own; ++other) {
            const double square = squared_distance<Dimension>(places[own], places[other]);
            squares[own] = std::min(squares[own], square);
            squares[other] = std::min(squares[other], square);
        }
    }
    std::ranges::sort(squares);
    return {places.size(), std::sqrt(squares[squares.size() / 2])};
}

}  // namespace dartfield::detail::thinning
