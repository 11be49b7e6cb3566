// Builds a `Tree` from the top down, a level at a time. Children take their parent's place in the
// list, which so stays in Z order, and find their links among the children of their parent's.
#pragma once

#include <cmath>
#include <functional>
#include <utility>

#include "sampler/field/tree.hpp"

namespace dartfield::detail {

/// The memory behind a `Tree`.
struct TreeStorage {
    Array<Node> nodes;
    Tally link_tally;
    Array<Link> links;

    [[nodiscard]] Tree view(const TreeGrid& grid) const {
        return {grid, nodes.data(), link_tally.starts.data(), links.data()};
    }
};

/// What decides the shape of a tree.
struct Terrain {
    TreeGrid grid;
    Field field;
    Region region;

    /// Its fit is `outside` if it can hold no point.
    [[nodiscard]] DARTFIELD_RULE Node node_at(Index x, Index y, int level, Fit parents_fit) const {
        Node node{};
        node.corner = {x, y};
        node.level = static_cast<std::uint8_t>(level);
        const double across = 1U << level;
        const Rect whole{{grid.coordinate(node, 0, 0), grid.coordinate(node, 1, 0)},
                         {grid.coordinate(node, 0, across), grid.coordinate(node, 1, across)}};
        if (!whole.meets(grid.box)) return node;
        const Rect rect = whole.within(grid.box);
        node.sizes = field.sizes_in(rect);
        if (node.sizes.least == no_size) return node;
        if (!field.is_graded) node.sizes.most = std::min(node.sizes.most, grid.size_limit(node));
        if (region.obstacles.cover(rect, node.sizes.least)) return node;
        node.fit = parents_fit == Fit::inside ? Fit::inside : region.fit_shape(rect);
        if (!grid.box.holds(whole)) node.fit = std::min(node.fit, Fit::straddles);

        // As few first pixels as leave each no wider than the least radius.
        const Span2 span = grid.span(node);
        const float radii = std::max(span[0], span[1]) / node.sizes.least;
        if (radii > leaf_span && level > 0) return node;
        node.roots = static_cast<std::uint8_t>(std::min(ceilf(radii), float{leaf_span}));
        node.pitch =
            static_cast<float>(across / (node.roots * (sites_per_cell >> first_field_round)));
        return node;
    }
};

DARTFIELD_RULE bool can_conflict(const TreeGrid& grid, const Node& own, const Node& other,
                                 Link link) {
    const Span2 shift = grid.shift(own, other, link);
    const Span2 own_span = grid.span(own);
    const Span2 other_span = grid.span(other);
    const auto gap = [&](int axis) {
        return std::max({shift[axis] - own_span[axis], -shift[axis] - other_span[axis], 0.0F});
    };
    const float reach =
        1.0001F * (grid.half_radius(own.sizes.most) + grid.half_radius(other.sizes.most));
    return gap(0) * gap(0) + gap(1) * gap(1) < reach * reach;
}

/// Counts and then writes the links that `visit(node, action)` gives to `action`.
template <typename Executor, typename Visit>
void link_nodes(Executor& executor, TreeStorage& tree, Visit visit) {
    constexpr int weight = 64;
    tree.link_tally = tally(
        executor, tree.nodes.size(),
        [=] DARTFIELD_KERNEL(Index node) {
            Index count = 0;
            visit(node, [&](Link /*link*/, bool is_wanted) { count += is_wanted; });
            return count;
        },
        weight);
    tree.links = {executor, tree.link_tally.total};
    executor.for_each(
        tree.nodes.size(),
        [=, starts = tree.link_tally.starts.data(),
         links = tree.links.data()] DARTFIELD_KERNEL(Index node) {
            Link* next = links + starts[node];
            const Link* const end = links + starts[node + 1];
            visit(node, [&](Link link, bool is_wanted) {
                // Without a branch on the test: a link that is not wanted is overwritten.
                if (next < end) *next = link;
                next += is_wanted;
            });
        },
        weight);
}

/// The eight neighbours of a top node, and itself.
struct TopLinks {
    TreeGrid grid;

    template <typename Action>
    DARTFIELD_RULE void operator()(Index node, Action action) const {
        const auto [columns, rows] = grid.top_counts;
        for (int step = 0; step < 9; ++step) {
            const int x = static_cast<int>(node) % columns + step % 3 - 1;
            const int y = static_cast<int>(node) / columns + step / 3 - 1;
            const int period_x = int{x >= columns} - int{x < 0};
            const int period_y = int{y >= rows} - int{y < 0};
            action(Link::make((y - period_y * rows) * columns + x - period_x * columns, period_x,
                              period_y),
                   grid.is_periodic || (period_x == 0 && period_y == 0));
        }
    }
};

/// The heirs of the nodes that a node's parent was linked to.
struct InheritedLinks {
    Tree old;
    const Node* nodes;
    const Index* parents;
    /// Where each old node's heirs start.
    const std::uint64_t* heirs;

    template <typename Action>
    DARTFIELD_RULE void operator()(Index node, Action action) const {
        const Node own = nodes[node];
        const std::uint64_t end = old.link_starts[parents[node] + 1];
        for (std::uint64_t index = old.link_starts[parents[node]]; index < end; ++index) {
            const Link link = old.links[index];
            const auto last = static_cast<Index>(heirs[link.node() + 1]);
            for (auto heir = static_cast<Index>(heirs[link.node()]); heir < last; ++heir) {
                action(link.to(heir), can_conflict(old.grid, own, nodes[heir], link));
            }
        }
    }
};

/// Leaves stay, nodes that can hold no point go, and the others are replaced by their children.
template <typename Executor>
TreeStorage split_nodes(Executor& executor, const Terrain& terrain, const TreeStorage& old) {
    const Node* const old_nodes = old.nodes.data();
    const Array<Node> drafts(executor, 4 * old.nodes.size());
    const Tally heirs = tally(
        executor, old.nodes.size(),
        [=, drafts = drafts.data()] DARTFIELD_KERNEL(Index index) {
            const Node node = old_nodes[index];
            if (node.fit == Fit::outside) return Index{0};
            if (node.roots != 0) return Index{1};
            Index count = 0;
            const int level = node.level - 1;
            for (Index number = 0; number < 4; ++number) {
                const Node child =
                    terrain.node_at(node.corner[0] + ((number & 1) << level),
                                    node.corner[1] + (number >> 1 << level), level, node.fit);
                if (child.fit != Fit::outside) drafts[4 * index + count++] = child;
            }
            return count;
        },
        128);

    TreeStorage tree{.nodes = {executor, heirs.total}, .link_tally = {}, .links = {}};
    const Array<Index> parents(executor, heirs.total);
    executor.for_each(
        old.nodes.size(),
        [=, drafts = drafts.data(), starts = heirs.starts.data(), nodes = tree.nodes.data(),
         parents = parents.data()] DARTFIELD_KERNEL(Index index) {
            const Node* next = old_nodes[index].roots != 0 ? old_nodes + index : drafts + 4 * index;
            for (std::uint64_t heir = starts[index]; heir < starts[index + 1]; ++heir) {
                nodes[heir] = *next++;
                parents[heir] = index;
            }
        },
        8);
    link_nodes(executor, tree,
               InheritedLinks{old.view(terrain.grid), tree.nodes.data(), parents.data(),
                              heirs.starts.data()});
    return tree;
}

struct LeastSize {
    float size = no_size;
    DARTFIELD_RULE friend LeastSize operator+(LeastSize a, LeastSize b) {
        return {std::min(a.size, b.size)};
    }
};

/// A size that all the darts which a spacing map's tree has left out exceed, or else `no_size`.
template <typename Executor>
float least_oversize(Executor& executor, const TreeGrid& grid, const TreeStorage& tree) {
    const auto oversize_of = [=, nodes = tree.nodes.data()] DARTFIELD_KERNEL(Index index) {
        const float limit = grid.size_limit(nodes[index]);
        return nodes[index].sizes.most < limit ? LeastSize{} : LeastSize{limit};
    };
    return executor.template sum<LeastSize>(tree.nodes.size(), oversize_of).size;
}

/// `check_size(leaves)` may throw, before memory is taken for about that many.
template <typename Executor>
TreeStorage grow_tree(Executor& executor, const Terrain& terrain,
                      const std::function<void(double)>& check_size) {
    const TreeGrid& grid = terrain.grid;
    const Index columns = grid.top_counts[0];
    check_size(1.0 * columns * grid.top_counts[1]);
    TreeStorage tree{.nodes = {executor, std::size_t{columns} * grid.top_counts[1]},
                     .link_tally = {},
                     .links = {}};
    executor.for_each(
        tree.nodes.size(),
        [=, level = grid.top_level, nodes = tree.nodes.data()] DARTFIELD_KERNEL(Index index) {
            nodes[index] = terrain.node_at(index % columns << level, index / columns << level,
                                           level, Fit::straddles);
        },
        128);
    link_nodes(executor, tree, TopLinks{grid});
    for (;;) {
        const auto unsplit = executor.template sum<std::uint64_t>(
            tree.nodes.size(), [nodes = tree.nodes.data()] DARTFIELD_KERNEL(Index index) {
                return nodes[index].roots == 0 || nodes[index].fit == Fit::outside;
            });
        if (unsplit == 0) return tree;
        check_size(static_cast<double>(tree.nodes.size() + 3 * unsplit));
        tree = split_nodes(executor, terrain, tree);
    }
}

}  // namespace dartfield::detail
