// Finds the items that are near a place. They are sorted into horizontal strips, and by x within
// each, so that unlike a grid it costs nothing for the blank parts of a drawing.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>
#include <tuple>
#include <vector>

#include "dartfield/request.hpp"

namespace dartfield::detail {

/// An `Item` has a `place` and a unique `index`. It may move, but until the next `sort` it is found
/// where it was.
template <typename Item>
class Strips {
public:
    /// The strips cover y from `low` to `high`, and the outer two take whatever lies beyond. They
    /// are `height` high, or more if there would be more strips than items. Call `sort` next.
    Strips(std::vector<Item> items, double low, double high, double height)
        : items_(std::move(items)),
          low_(low),
          height_(std::max(height, (high - low) / static_cast<double>(items_.size() + 1))),
          count_(static_cast<std::size_t>((high - low) / height_) + 1) {}

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] double height() const { return height_; }
    [[nodiscard]] std::span<Item> items() { return items_; }
    /// Those of the strips from `first` up to `last`.
    [[nodiscard]] std::span<Item> items(std::size_t first, std::size_t last) {
        return {items_.data() + starts_[first], items_.data() + starts_[std::min(last, count_)]};
    }

    /// `for_each(count, task)` runs the tasks, in any order.
    template <typename ForEach>
    void sort(const ForEach& for_each) {
        starts_.assign(count_ + 2, 0);
        for (const Item& item : items_) ++starts_[strip_of(item.place[1]) + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        spare_.resize(items_.size());
        for (const Item& item : items_) spare_[starts_[strip_of(item.place[1]) + 1]++] = item;
        items_.swap(spare_);

        xs_.resize(items_.size());
        for_each(count_, [&](std::size_t strip) {
            const std::span<Item> own = items(strip, strip + 1);
            std::ranges::sort(own, [](const Item& a, const Item& b) {
                return std::tie(a.place[0], a.index) < std::tie(b.place[0], b.index);
            });
            std::ranges::transform(own, xs_.data() + starts_[strip],
                                   [](const Item& item) { return item.place[0]; });
        });
    }

    /// Calls `visit(run)` with a span of items for each strip. Together they hold all that are
    /// within `range` on both axes, and some that are further above or below.
    template <typename Visit>
    void visit(Point2<double> place, double range, const Visit& visit) const {
        const std::size_t last = strip_of(place[1] + range);
        for (std::size_t strip = strip_of(place[1] - range); strip <= last; ++strip) {
            const std::size_t begin = first_from(place[0] - range, strip);
            std::size_t end = begin;
            while (end < starts_[strip + 1] && xs_[end] <= place[0] + range) ++end;
            visit(std::span(items_).subspan(begin, end - begin));
        }
    }

private:
    [[nodiscard]] std::size_t strip_of(double y) const {
        return static_cast<std::size_t>(
            std::clamp((y - low_) / height_, 0.0, static_cast<double>(count_ - 1)));
    }

    /// `std::lower_bound`, without the branches that no processor can predict.
    [[nodiscard]] std::size_t first_from(double x, std::size_t strip) const {
        std::size_t begin = starts_[strip];
        std::size_t size = starts_[strip + 1] - begin;
        for (; size > 1; size -= size / 2) begin += (xs_[begin + size / 2 - 1] < x) * (size / 2);
        return begin + (size == 1 && xs_[begin] < x);
    }

    std::vector<Item> items_;
    std::vector<Item> spare_;
    double low_;
    double height_;
    std::size_t count_;
    std::vector<std::size_t> starts_;
    /// Of each item, when it was sorted.
    std::vector<double> xs_;
};

}  // namespace dartfield::detail
