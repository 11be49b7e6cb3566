// A convex patch is nowhere further from a point than at its farthest corner. If that corner could
// be the largest gap, and another point is nearer to it, the two share the patch along their
// bisector. So the work follows the Voronoi cells that a triangle crosses, whatever its shape.
#include "analysis/surface_search.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "analysis/polygon.hpp"
#include "analysis/survey.hpp"

namespace dartfield::analysis {
namespace {

class SurfaceSearch {
public:
    SurfaceSearch(const PointTree<3>& tree, const Sides& sides, const Gap<3>& largest)
        : tree_(&tree), sides_(&sides), largest_(largest) {}

    [[nodiscard]] const Gap<3>& largest() const { return largest_; }

    void examine(const Facet& facet) {
        if (largest_.size == infinity) return;
        // Corners are relative to the first, so map coordinates lose nothing.
        const Vec3& origin = facet.corners[0];
        const auto fills = [&](const Site<3>& site) { return sides_->fills(site, facet.normal); };
        // The last owner often covers a small triangle whole.
        if (!owner_ || !fills(*owner_) || length(owner_->at - origin) > largest_.size) {
            const auto nearest = tree_->nearest({.origin = origin}, fills);
            if (!nearest) {
                largest_ = {.size = infinity, .place = facet.centre()};
                return;
            }
            owner_ = nearest->site;
        }
        corners_ = {Vec3{}, facet.corners[1] - origin, facet.corners[2] - origin};
        patches_ = {{0, owner_}};

        // A rival must be nearer by more than rounding, or two could trade a corner for ever.
        constexpr double rounding = 16 * std::numeric_limits<double>::epsilon();
        const double extent = facet.bounds().longest_side();
        while (take_patch()) {
            const Vec3 owner = owner_->at - origin;
            const auto reach = [&](const Vec3& corner) { return squared(corner - owner); };
            const Vec3 corner = std::ranges::max(patch_, {}, reach);
            const double size = length(corner - owner);
            if (size <= largest_.size_to_beat()) continue;

            const double limit = std::max(size - rounding * (size + extent), 0.0);
            const auto rival = tree_->nearest(
                {.origin = origin, .offset = corner, .squared_limit = limit * limit}, fills);
            if (rival) {
                put_back(owner_, owner, rival->offset);
                put_back(rival->site, rival->offset, owner);
            } else {
                largest_ = {.size = size, .place = origin + corner, .point = owner_->at};
            }
        }
    }

private:
    struct Patch {
        std::size_t first_corner;
        const Site<3>* owner;
    };

    /// Moves the last patch that waits to `patch_` and `owner_`, if there is one.
    bool take_patch() {
        if (patches_.empty()) return false;
        const std::size_t first = patches_.back().first_corner;
        owner_ = patches_.back().owner;
        patches_.pop_back();
        patch_.assign(corners_.data() + first, corners_.data() + corners_.size());
        corners_.resize(first);
        return true;
    }

    /// The part of `patch_` that is nearer to the site, at `own`, than to `other`.
    void put_back(const Site<3>* site, const Vec3& own, const Vec3& other) {
        const std::size_t first = corners_.size();
        append_clipped(patch_, [&](const Vec3& at) { return lead(other, own, at); }, corners_);
        if (corners_.size() > first) patches_.push_back({first, site});
    }

    const PointTree<3>* tree_;
    const Sides* sides_;
    Gap<3> largest_;
    /// Those that wait, and their corners.
    std::vector<Patch> patches_;
    std::vector<Vec3> corners_;
    std::vector<Vec3> patch_;
    const Site<3>* owner_ = nullptr;
};

}  // namespace

Gap<3> largest_gap_on(std::span<const Facet> facets, const PointTree<3>& tree, const Sides& sides,
                      Team& team) {
    SurfaceSearch guess(tree, sides, {});
    for (std::size_t index = 0; index < facets.size(); index += guessing_stride(facets.size())) {
        guess.examine(facets[index]);
    }
    const auto search_batch = [&](std::size_t begin, std::size_t end) {
        SurfaceSearch search(tree, sides, guess.largest());
        for (const Facet& facet : facets.subspan(begin, end - begin)) search.examine(facet);
        return Findings<3>{.gap = search.largest()};
    };
    return team.sum(facets.size(), facets_per_batch, search_batch).gap;
}

}  // namespace dartfield::analysis
