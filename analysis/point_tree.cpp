#include "analysis/point_tree.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace dartfield::analysis {
namespace {

/// `std::nth_element` by one coordinate. That spends its time on mispredicted branches, so most of
/// the work is done first by a partition that has none.
template <std::size_t D>
void select(std::size_t axis, Site<D>* first, Site<D>* nth, Site<D>* last) {
    // The budget ends the loop on input that defeats the pivot, such as equal coordinates.
    for (int budget = 24; budget > 0 && last - first > 4; --budget) {
        const auto size = last - first;
        const double a = first[size / 4].at[axis];
        const double b = first[size - 1 - size / 4].at[axis];
        const double pivot = std::clamp(nth->at[axis], std::min(a, b), std::max(a, b));
        Site<D>* split = first;
        for (Site<D>* next = first; next != last; ++next) {
            const bool below = next->at[axis] < pivot;
            std::swap(*next, *split);
            split += below;
        }
        if (split == first) break;
        (nth < split ? last : first) = split;
    }
    std::nth_element(first, nth, last,
                     [=](const Site<D>& a, const Site<D>& b) { return a.at[axis] < b.at[axis]; });
}

template <std::size_t D>
std::vector<Vec<D>> shifts_of(const Domain<D>& domain) {
    std::vector<Vec<D>> shifts(1);
    for (std::size_t axis = 0; domain.periodic && axis < D; ++axis) {
        for (Vec<D> shift : std::vector(shifts)) {
            for (const double sign : {-1, 1}) {
                shift[axis] = sign * domain.bounds.size()[axis];
                shifts.push_back(shift);
            }
        }
    }
    return shifts;
}

}  // namespace

template <std::size_t D>
PointTree<D>::PointTree(std::vector<Site<D>> sites, Domain<D> domain, int threads,
                        std::size_t most_in_leaf)
    : sites_(std::move(sites)),
      bounds_(2 * std::bit_ceil((sites_.size() + most_in_leaf - 1) / most_in_leaf)),
      leaf_share_(sites_.size() / leaf_count()),
      domain_(std::move(domain)),
      shifts_(shifts_of(domain_)) {
    constexpr std::size_t leaves_worth_a_team = 1024;
#pragma omp parallel num_threads(threads) if (leaf_count() > leaves_worth_a_team)
#pragma omp single
    build(1, 0, leaf_count());
}

template <std::size_t D>
void PointTree<D>::build(std::size_t node, std::size_t first_leaf, std::size_t leaves) {
    Site<D>* const first = sites_.data() + leaf_start(first_leaf);
    Site<D>* const last = sites_.data() + leaf_start(first_leaf + leaves);
    Bounds<D> bounds;
    for (const Site<D>& site : std::span(first, last)) bounds = bounds.joined({site.at, site.at});
    bounds_[node] = bounds;
    if (leaves == 1) return;

    const std::size_t half = leaves / 2;
    select(bounds.longest_axis(), first, sites_.data() + leaf_start(first_leaf + half), last);
    constexpr std::size_t leaves_worth_a_task = 1024;
#pragma omp task if (half >= leaves_worth_a_task)
    build(2 * node, first_leaf, half);
    build(2 * node + 1, first_leaf + half, half);
}

template class PointTree<2>;
template class PointTree<3>;

}  // namespace dartfield::analysis
