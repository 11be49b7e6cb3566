// Sorts points along a Hilbert curve, and cuts the curve into legs that are shortened one by one.
// A leg bounds the cost of a move, so the work is linear, and no leg depends on another.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "dartfield/stipple.hpp"
#include "sampler/region/rect.hpp"
#include "sampler/text.hpp"
#include "stipple/leg.hpp"
#include "stipple/team.hpp"

namespace dartfield {
namespace detail {
namespace {

constexpr std::size_t leg_size = 4096;

/// The place in the unit square that each point has, at one scale for both axes.
template <Coordinate Real>
std::vector<Point2<double>> normalised(std::span<const Point2<Real>> points) {
    std::vector<Point2<double>> places;
    places.reserve(points.size());
    Rect bounds{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (const auto [x, y] : points) {
        if (!std::isfinite(x) || !std::isfinite(y)) {
            throw InvalidRequest("point " + std::to_string(places.size()) + " is (" +
                                 exact_text(x) + ", " + exact_text(y) +
                                 "): give finite coordinates");
        }
        // Halved, so that no difference overflows.
        bounds = bounds.joined(Rect::at(places.emplace_back(Point2<double>{x / 2.0, y / 2.0})));
    }
    const double side =
        std::max({bounds.side(0), bounds.side(1), std::numeric_limits<double>::min()});
    for (Point2<double>& place : places) {
        place = {(place[0] - bounds.low[0]) / side, (place[1] - bounds.low[1]) / side};
    }
    return places;
}

std::uint64_t hilbert_key(Point2<double> place) {
    constexpr int bits = 24;
    constexpr std::uint32_t last = (1U << bits) - 1;
    auto x = static_cast<std::uint32_t>(place[0] * last);
    auto y = static_cast<std::uint32_t>(place[1] * last);
    std::uint64_t key = 0;
    for (int bit = bits - 1; bit >= 0; --bit) {
        const std::uint32_t right = x >> bit & 1;
        const std::uint32_t upper = y >> bit & 1;
        key = key << 2 | ((3 * right) ^ upper);
        // In the lower quarters the curve is mirrored in a diagonal. Masks spare the branches.
        const std::uint32_t is_lower = upper - 1;
        const std::uint32_t change = ((x ^ y) ^ -right) & is_lower;
        x ^= change;
        y ^= change;
    }
    return key;
}

std::vector<std::size_t> pen_order(std::span<const Point2<double>> places, const Options& options) {
    std::vector<std::pair<std::uint64_t, std::size_t>> curve(places.size());
    for (std::size_t index = 0; index < places.size(); ++index) {
        curve[index] = {hilbert_key(places[index]), index};
    }
    std::ranges::sort(curve);

    std::vector<std::size_t> order(places.size());
    const auto shorten = [&](std::size_t leg_index) {
        const std::size_t begin = leg_index * leg_size;
        std::vector<Point2<double>> stops;
        for (std::size_t at = begin; at < std::min(begin + leg_size, places.size()); ++at) {
            stops.push_back(places[curve[at].second]);
        }
        Leg leg(std::move(stops));
        std::ranges::transform(leg.shorten(), &order[begin],
                               [&](int stop) { return curve[begin + stop].second; });
    };
    // In batches, between which the calling thread can report.
    constexpr std::size_t batch = 256;
    const Team team(options);
    const std::size_t legs = (places.size() + leg_size - 1) / leg_size;
    for (std::size_t done = 0; done < legs;) {
        const std::size_t count = std::min(batch, legs - done);
        team.for_each(count, [&](std::size_t index) { shorten(done + index); });
        done += count;
        if (options.progress)
            options.progress(static_cast<double>(done) / static_cast<double>(legs));
    }
    return order;
}

}  // namespace
}  // namespace detail

template <Coordinate Real>
void order_for_pen(std::span<Point2<Real>> points, const Options& options) try {
    const std::vector<std::size_t> order =
        detail::pen_order(detail::normalised<Real>(points), options);
    const std::vector<Point2<Real>> before(points.begin(), points.end());
    std::ranges::transform(order, points.begin(), [&](std::size_t index) { return before[index]; });
} catch (const std::bad_alloc&) {
    throw OutOfMemory("out of working memory: free some, or order fewer points");
}

template void order_for_pen(std::span<Point2<float>>, const Options&);
template void order_for_pen(std::span<Point2<double>>, const Options&);

}  // namespace dartfield
