// The border is curved, so it is searched by branch and bound: of the boxes that it may cross, the
// one that could hold the largest gap is halved, until none could hold a larger one than is known.
#include "analysis/inset_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <queue>
#include <vector>

namespace dartfield::analysis {
namespace {

std::array<Bounds<3>, 2> halves_of(const Bounds<3>& box) {
    const std::size_t axis = box.longest_axis();
    std::array halves{box, box};
    halves[0].high[axis] = halves[1].low[axis] = box.middle()[axis];
    return halves;
}

class InsetSearch {
public:
    InsetSearch(const Core& core, const PointTree<3>& tree, double radius)
        : core_(core), tree_(&tree), radius_(radius) {}

    [[nodiscard]] const Gap<3>& largest() const { return largest_; }

    void examine(const Bounds<3>& box) {
        consider(box);
        while (!waiting_.empty()) {
            const Candidate best = waiting_.top();
            waiting_.pop();
            if (best.most_gap <= largest_.size + slack()) continue;
            for (const Bounds<3>& half : halves_of(best.box)) consider(half);
        }
    }

private:
    struct Candidate {
        Bounds<3> box;
        double most_gap;

        bool operator<(const Candidate& other) const { return most_gap < other.most_gap; }
    };

    [[nodiscard]] double slack() const { return 5e-5 * std::max(largest_.size, radius_); }

    void consider(const Bounds<3>& box) {
        const Vec3 centre = box.middle();
        const double reach = length(box.size()) / 2;
        const auto contact = core_.body->nearest(centre, core_.depth + reach);
        if (!contact || contact->distance + reach < core_.depth) return;

        const Vec3 point = tree_->nearest({.origin = centre})->site->at;
        const double most_gap = length(upper(point - box.low, box.high - point));
        if (most_gap <= largest_.size + slack()) return;

        const bool is_enclosed = core_.body->encloses(centre);
        if (!is_enclosed && contact->distance + core_.depth > reach) return;
        if (is_enclosed && contact->distance >= core_.depth) {
            const double size = length(point - centre);
            if (size > largest_.size) largest_ = {.size = size, .place = centre, .point = point};
        } else if (is_too_shallow(box, *contact->facet)) {
            return;
        }
        const std::size_t axis = box.longest_axis();
        const bool can_halve = box.low[axis] < centre[axis] && centre[axis] < box.high[axis];
        if (can_halve && reach > slack() / 8) waiting_.push({box, most_gap});
    }

    /// The mean distance to two facets is convex, so it is greatest at a corner. That rules out a
    /// plate that is just too thin to have a core, which halving alone would take for ever to do.
    [[nodiscard]] bool is_too_shallow(const Bounds<3>& box, const Facet& facet) const {
        std::array<double, 8> depths{};
        for (std::size_t index = 0; index < depths.size(); ++index) {
            depths[index] = std::sqrt(facet.squared_distance(box.corner(index)));
        }
        const std::size_t deepest = std::ranges::max_element(depths) - depths.begin();
        if (depths[deepest] < core_.depth) return true;

        const auto other = core_.body->nearest(box.corner(deepest), core_.depth);
        if (!other) return false;
        for (std::size_t index = 0; index < depths.size(); ++index) {
            depths[index] += std::sqrt(other->facet->squared_distance(box.corner(index)));
        }
        return std::ranges::max(depths) < 2 * core_.depth;
    }

    Core core_;
    const PointTree<3>* tree_;
    double radius_;
    Gap<3> largest_;
    std::priority_queue<Candidate> waiting_;
};

}  // namespace

Gap<3> largest_gap_at_border(const Core& core, const PointTree<3>& tree, double radius,
                             Team& team) {
    constexpr std::size_t points_per_box = 4096;
    std::vector boxes{tree.domain().bounds};
    while (boxes.size() * points_per_box < tree.sites().size()) {
        std::vector<Bounds<3>> smaller;
        for (const Bounds<3>& box : boxes) {
            for (const Bounds<3>& half : halves_of(box)) smaller.push_back(half);
        }
        boxes.swap(smaller);
    }
    const auto search_box = [&](std::size_t index, std::size_t /*end*/) {
        InsetSearch search(core, tree, radius);
        search.examine(boxes[index]);
        return Findings<3>{.gap = search.largest()};
    };
    return team.sum(boxes.size(), 1, search_box).gap;
}

}  // namespace dartfield::analysis
