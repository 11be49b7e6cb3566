// A balanced k-d tree. Unlike a grid it does not mind clusters or duplicates, and unlike the usual
// libraries it builds in parallel and can answer for a whole leaf of points at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "analysis/geometry.hpp"

namespace dartfield::analysis {

template <std::size_t D>
struct Site {
    Vec<D> at;

    [[nodiscard]] bool is_fixed() const { return false; }
};

/// In space there is more to know of a point than its place.
template <>
struct Site<3> {
    static constexpr std::uint64_t fixed = ~std::uint64_t{0};

    Vec3 at;
    /// Its place in the input, unless it is a fixed point.
    std::uint64_t index = fixed;

    [[nodiscard]] bool is_fixed() const { return index == fixed; }
};

/// Nodes are numbered as in a heap, and each holds an equal share of the sites, so a node stores
/// nothing but its bounds.
template <std::size_t D>
class PointTree {
public:
    static constexpr std::size_t leaf_capacity = 24;

    /// Asks about the place `origin + offset`. The two are never added, so a small offset keeps
    /// all its digits however far out the origin is.
    struct Query {
        Vec<D> origin;
        Vec<D> offset{};
        /// Only sites nearer than the root of this count.
        double squared_limit = infinity;
        /// An element of `sites()` to overlook. Its copies on a torus still count.
        const Site<D>* except = nullptr;
    };

    struct Match {
        const Site<D>* site;
        /// From the query's origin to the site, or to its nearest copy on a torus.
        Vec<D> offset;
    };

    struct AcceptAll {
        bool operator()(const Site<D>& /*site*/) const { return true; }
    };

    /// Takes at least one site, and reorders them. On a torus they must lie in the domain.
    PointTree(std::vector<Site<D>> sites, Domain<D> domain, int threads,
              std::size_t most_in_leaf = leaf_capacity);

    [[nodiscard]] const Domain<D>& domain() const { return domain_; }
    [[nodiscard]] std::span<const Site<D>> sites() const { return sites_; }
    [[nodiscard]] std::size_t leaf_count() const { return bounds_.size() / 2; }
    [[nodiscard]] std::span<const Site<D>> leaf_sites(std::size_t leaf) const {
        return {sites_.data() + leaf_start(leaf), sites_.data() + leaf_start(leaf + 1)};
    }
    [[nodiscard]] const Bounds<D>& leaf_bounds(std::size_t leaf) const {
        return bounds_[leaf_count() + leaf];
    }

    /// Makes each site stand for something that fills `bounds_of(site)`.
    template <typename BoundsOf>
    void widen(const BoundsOf& bounds_of) {
        for (std::size_t leaf = 0; leaf < leaf_count(); ++leaf) {
            Bounds<D>& bounds = bounds_[leaf_count() + leaf];
            for (const Site<D>& site : leaf_sites(leaf)) bounds = bounds.joined(bounds_of(site));
        }
        for (std::size_t node = leaf_count() - 1; node > 0; --node) {
            bounds_[node] = bounds_[2 * node].joined(bounds_[2 * node + 1]);
        }
    }

    /// Calls `visit(leaf)` for each leaf whose bounds are wanted, and those of every node above it,
    /// until one returns false. Returns whether none did.
    template <typename IsWanted, typename Visit>
    bool visit_leaves(const IsWanted& is_wanted, const Visit& visit, std::size_t node = 1) const {
        if (!is_wanted(bounds_[node])) return true;
        if (node >= leaf_count()) return visit(node - leaf_count());
        return visit_leaves(is_wanted, visit, 2 * node) &&
               visit_leaves(is_wanted, visit, 2 * node + 1);
    }

    /// Calls `visit(site)`, roughly from the nearest on, for all that could be within the query's
    /// limit once moved by `shift`. The visitor may lower that limit.
    template <typename Visit>
    void visit_near(const Query& query, const Vec<D>& shift, const Visit& visit,
                    std::size_t node = 1) const {
        if (node >= leaf_count()) {
            for (const Site<D>& site : leaf_sites(node - leaf_count())) visit(site);
            return;
        }
        std::pair near{squared_distance(2 * node, shift, query), 2 * node};
        std::pair far{squared_distance(2 * node + 1, shift, query), 2 * node + 1};
        if (far.first < near.first) std::swap(near, far);
        if (near.first < query.squared_limit) visit_near(query, shift, visit, near.second);
        if (far.first < query.squared_limit) visit_near(query, shift, visit, far.second);
    }

    template <typename Accepts = AcceptAll>
    [[nodiscard]] std::optional<Match> nearest(Query query, const Accepts& accepts = {}) const {
        std::optional<Match> found;
        for (const Vec<D>& shift : shifts_) {
            if (squared_distance(1, shift, query) < query.squared_limit) {
                visit_near(query, shift, [&](const Site<D>& site) {
                    const Vec<D> offset = site.at - query.origin + shift;
                    const double distance = squared(offset - query.offset);
                    if (distance >= query.squared_limit) return;
                    if (&site == query.except || !accepts(site)) return;
                    query.squared_limit = distance;
                    found = {&site, offset};
                });
            }
            query.except = nullptr;
        }
        return found;
    }

private:
    /// Where the leaf's sites start; the sizes of two leaves differ by one at most.
    [[nodiscard]] std::size_t leaf_start(std::size_t leaf) const {
        return leaf * leaf_share_ + std::min(leaf, sites_.size() - leaf_share_ * leaf_count());
    }

    [[nodiscard]] double squared_distance(std::size_t node, const Vec<D>& shift,
                                          const Query& query) const {
        // Rounded in the same steps as a site's distance, so that it is never the greater.
        const Bounds<D> relative{bounds_[node].low - query.origin + shift,
                                 bounds_[node].high - query.origin + shift};
        return squared(relative.clamp(query.offset) - query.offset);
    }

    void build(std::size_t node, std::size_t first_leaf, std::size_t leaves);

    std::vector<Site<D>> sites_;
    std::vector<Bounds<D>> bounds_;
    std::size_t leaf_share_;
    Domain<D> domain_;
    /// To each copy of the sites, starting with the sites themselves.
    std::vector<Vec<D>> shifts_;
};

}  // namespace dartfield::analysis
