// Finds the roots of a domain from the top down, so that the cost follows the domain and not its
// bounds. A tree supplies:
//
//     dimension
//     judge(node)        the node, with its fit, and the least size that anywhere in it asks for
//     children(node)     a bit for each that exists
//     bounds(node)       a `Block` that holds its part of the domain
//     sure_roots(node)   how many it will surely have, if all are at level 0
#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "sampler/space/domains/box_tree.hpp"
#include "sampler/space/domains/root.hpp"
#include "sampler/space/engine/grid.hpp"
#include "sampler/space/engine/solve.hpp"

namespace dartfield::detail::space {

/// Beside a step in radius, any conflict rule leaves a ridge and a moat. So sizes are lowered until
/// they rise only gently away from dense places, and the points that this adds are thinned out.
struct Grader {
    /// The most that a size rises for each unit of distance.
    static constexpr float slope = 0.25F;
    /// So small a step does no harm. A search ignores what would gain less, which keeps it short.
    static constexpr float harmless_step = 1.05F;

    /// The roots before grading, with their sizes for weights. Empty if there is no density.
    BoxTree demands{};
    /// In that tree's frame.
    float unit = 0;
    Point3<float> periods{};

    /// It stops at any size that is no more than `low_enough`.
    [[nodiscard]] DARTFIELD_RULE float graded(const Block& block, float size,
                                              float low_enough = 0) const {
        if (demands.nodes == nullptr) return size;
        const TreeBox own = demands.box_around(block);
        const float rate = slope / unit;
        const auto limit_from = [&](const TreeBox& box) DARTFIELD_INLINED {
            const TreeBox both = own + box;
            Point3<float> gaps;
            DARTFIELD_UNROLL
            for (int axis = 0; axis < 3; ++axis) {
                const float around = periods[axis] - (both.high[axis] - both.low[axis]);
                gaps[axis] = OneLane::at_most(own.gap_to(box, axis), fabsf(around));
            }
            return harmless_step * box.weight + rate * sqrtf(dot(gaps, gaps));
        };
        demands.search([&](const TreeBox& box)
                           DARTFIELD_INLINED { return harmless_step * limit_from(box) - size; },
                       [&](const TreeBox& box, Index /*number*/) {
                           size = std::min(size, limit_from(box));
                           return size <= low_enough;
                       });
        return size;
    }
};

/// Called before each level with how many nodes it has, and how many roots there will surely be if
/// all are at level 0. It may throw.
using CheckNodes = std::function<void(double nodes, double least_roots)>;

template <typename Tree>
DARTFIELD_RULE Root child_node(Root node, int number) {
    DARTFIELD_UNROLL
    for (int axis = 0; axis < Tree::dimension; ++axis)
        node.at[axis] = 2 * node.at[axis] + (number >> axis & 1);
    --node.level;
    return node;
}

template <typename Executor>
Array<Root> joined(Executor& executor, const std::vector<Array<Root>>& lists) {
    std::size_t count = 0;
    for (const Array<Root>& list : lists) count += list.size();
    Array<Root> all(executor, checked_length(count));
    Root* next = all.data();
    for (const Array<Root>& list : lists) {
        executor.for_each(list.size(), [=, from = list.data()] DARTFIELD_KERNEL(Index index) {
            next[index] = from[index];
        });
        next += list.size();
    }
    return all;
}

/// Grades a node that has been judged, and returns whether it is narrow enough for its size.
template <typename Tree>
DARTFIELD_RULE bool settle_size(const Tree& tree, const Grader& grader, Root& node) {
    if (node.level > top_root_level) return false;
    const auto width = static_cast<float>(1 << node.level);
    if (node.size > width)
        node.size = grader.graded(tree.bounds(node), std::min(node.size, 2 * width), width);
    return node.level == 0 || node.size > width;
}

/// Splits nodes until each is narrow enough for its size.
template <typename Executor, typename Tree>
Array<Root> descend(Executor& executor, const Tree& tree, const Grader& grader, Array<Root> nodes,
                    const CheckNodes& check) {
    std::vector<Array<Root>> found;
    std::size_t found_count = 0;
    while (nodes.size() > 0) {
        checked_length(nodes.size() << Tree::dimension);
        const Array<std::uint8_t> child_masks(executor, nodes.size());
        Root* const all = nodes.data();
        std::uint8_t* const masks = child_masks.data();
        // One scan counts roots and children, in a word each.
        const Tally yield = tally(
            executor, nodes.size(),
            [=] DARTFIELD_KERNEL(Index index) -> std::uint64_t {
                Root node = tree.judge(all[index]);
                masks[index] = 0;
                if (node.fit == Fit::outside) return 0;
                const bool is_root = settle_size(tree, grader, node);
                all[index] = node;
                if (is_root) return std::uint64_t{1} << 32;
                masks[index] = static_cast<std::uint8_t>(tree.children(node));
                return count_bits(masks[index]);
            },
            Tree::weight);
        const std::size_t child_count = yield.total & UINT32_MAX;
        found_count += yield.total >> 32;
        // The last level of a tree with one size has nothing else.
        if (yield.total >> 32 == nodes.size() && found.empty()) return nodes;

        check(static_cast<double>(found_count + child_count),
              executor.template sum<double>(nodes.size(), [=] DARTFIELD_KERNEL(Index index) {
                  return masks[index] != 0 ? tree.sure_roots(all[index]) : 0.0;
              }));
        Array<Root> roots(executor, yield.total >> 32);
        Array<Root> children(executor, child_count);
        executor.for_each(
            nodes.size(),
            [=, starts = yield.starts.data(), roots = roots.data(),
             children = children.data()] DARTFIELD_KERNEL(Index index) {
                if (starts[index + 1] >> 32 > starts[index] >> 32)
                    roots[starts[index] >> 32] = all[index];
                auto next = static_cast<Index>(starts[index]);
                for (unsigned left = masks[index]; left != 0; left &= left - 1)
                    children[next++] = child_node<Tree>(all[index], lowest_bit(left));
            },
            8);
        if (roots.size() > 0) found.push_back(std::move(roots));
        nodes = std::move(children);
    }
    return joined(executor, found);
}

struct Roots {
    Array<Root> list;
    BoxTreeStorage demands{};
    Grader grader{};
};

/// `is_varied` says whether there is a density, and so whether sizes need grading.
template <typename Executor, typename Tree>
Roots find_roots(Executor& executor, const Tree& tree, const Grid& grid, Array<Root> tops,
                 bool is_varied, const CheckNodes& check) {
    Roots roots{descend(executor, tree, {}, std::move(tops), check)};
    if (!is_varied || roots.list.size() == 0) return roots;
    {
        const Array<TreeItem> leaves(executor, roots.list.size());
        executor.for_each(
            leaves.size(),
            [=, list = roots.list.data(), leaves = leaves.data()] DARTFIELD_KERNEL(Index index) {
                leaves[index] = {tree.bounds(list[index]), list[index].size, index};
            },
            16);
        roots.demands = make_box_tree(executor, leaves, grid.bounds(grid.whole()));
    }
    const BoxTree& demands = roots.demands.view;
    const auto period = [&](int axis) { return demands.scaled(grid.axes[axis].period); };
    roots.grader = {demands, demands.scaled(grid.unit), {period(0), period(1), period(2)}};
    roots.list = descend(executor, tree, roots.grader, std::move(roots.list), check);
    return roots;
}

}  // namespace dartfield::detail::space
