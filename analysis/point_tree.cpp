#include "analysis/point_tree.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace dartfield::analysis {
namespace {

/// `std::nth_element` by one coordinate. That spends its time on mispredicted branches, so most of
/// the work is done first by a partition that has none.
template <double Vec::* axis>
void select(Vec* first, Vec* nth, Vec* last) {
    // The budget ends the loop on input that defeats the pivot, such as equal coordinates.
    for (int budget = 24; budget > 0 && last - first > 4; --budget) {
        const auto size = last - first;
        const double a = first[size / 4].*axis;
        const double b = first[size - 1 - size / 4].*axis;
        const double pivot = std::clamp(nth->*axis, std::min(a, b), std::max(a, b));
        Vec* split = first;
        for (Vec* next = first; next != last; ++next) {
            const bool below = next->*axis < pivot;
            std::swap(*next, *split);
            split += below;
        }
        if (split == first) break;
        (nth < split ? last : first) = split;
    }
    std::nth_element(first, nth, last, [](Vec a, Vec b) { return a.*axis < b.*axis; });
}

}  // namespace

PointTree::PointTree(std::vector<Vec> points, const Domain& domain, int threads)
    : points_(std::move(points)),
      bounds_(2 * std::bit_ceil((points_.size() + leaf_capacity - 1) / leaf_capacity)),
      domain_(domain) {
#pragma omp parallel num_threads(threads)
#pragma omp single
    build(1, 0, leaf_count());
}

std::size_t PointTree::leaf_start(std::size_t leaf) const {
    const std::size_t share = points_.size() >> std::countr_zero(leaf_count());
    return leaf * share + std::min(leaf, points_.size() - share * leaf_count());
}

std::span<const Vec> PointTree::leaf_points(std::size_t leaf) const {
    return {points_.data() + leaf_start(leaf), points_.data() + leaf_start(leaf + 1)};
}

void PointTree::build(std::size_t node, std::size_t first_leaf, std::size_t leaves) {
    Vec* const first = points_.data() + leaf_start(first_leaf);
    Vec* const last = points_.data() + leaf_start(first_leaf + leaves);
    Bounds bounds;
    for (const Vec point : std::span(first, last)) {
        bounds = {min(bounds.low, point), max(bounds.high, point)};
    }
    bounds_[node] = bounds;
    if (leaves == 1) return;

    const std::size_t half = leaves / 2;
    Vec* const middle = points_.data() + leaf_start(first_leaf + half);
    if (bounds.size().x >= bounds.size().y) {
        select<&Vec::x>(first, middle, last);
    } else {
        select<&Vec::y>(first, middle, last);
    }
    constexpr std::size_t leaves_worth_a_task = 1024;
#pragma omp task if (half >= leaves_worth_a_task)
    build(2 * node, first_leaf, half);
    build(2 * node + 1, first_leaf + half, half);
}

std::optional<Vec> PointTree::nearest(Query query) const {
    std::optional<Vec> found;
    search(1, {}, query, found);
    if (!domain_.periodic) return found;

    query.except = nullptr;
    const Vec period = domain_.bounds.size();
    for (const double x : {-period.x, 0.0, period.x}) {
        for (const double y : {-period.y, 0.0, period.y}) {
            if (x != 0 || y != 0) search(1, {x, y}, query, found);
        }
    }
    return found;
}

double PointTree::squared_distance(std::size_t node, Vec shift, const Query& query) const {
    // Rounded in the same steps as a point's distance, so that it is never the greater of the two.
    const Bounds relative{bounds_[node].low - query.origin + shift,
                          bounds_[node].high - query.origin + shift};
    return squared(relative.clamp(query.offset) - query.offset);
}

void PointTree::search(std::size_t node, Vec shift, Query& query, std::optional<Vec>& found) const {
    if (node >= leaf_count()) {
        for (const Vec& point : leaf_points(node - leaf_count())) {
            const Vec relative = point - query.origin + shift;
            const double distance = squared(relative - query.offset);
            if (distance >= query.squared_limit || &point == query.except) continue;
            query.squared_limit = distance;
            found = relative;
        }
        return;
    }
    std::pair near{squared_distance(2 * node, shift, query), 2 * node};
    std::pair far{squared_distance(2 * node + 1, shift, query), 2 * node + 1};
    if (far.first < near.first) std::swap(near, far);
    for (const auto& [distance, child] : {near, far}) {
        if (distance < query.squared_limit) search(child, shift, query, found);
    }
}

}  // namespace dartfield::analysis
