// A hierarchy of bounding boxes. Its items are sorted along a space-filling curve and grouped in
// fours, so it needs no pointers, and the stack of a search is one word.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sampler/field/lanes.hpp"
#include "sampler/parallel/algorithms.hpp"
#include "sampler/space/engine/vectors.hpp"

namespace dartfield::detail::space {

/// What a tree is made from.
struct TreeItem {
    Block block;
    float weight;
    Index number;
};

/// In a tree's own frame, where all of it lies in the unit cube. By default it is empty.
struct TreeBox {
    Point3<float> low{HUGE_VALF, HUGE_VALF, HUGE_VALF};
    Point3<float> high{-HUGE_VALF, -HUGE_VALF, -HUGE_VALF};
    /// The least weight of the items in it.
    float weight = HUGE_VALF;

    /// Along one axis; 0 where they overlap.
    [[nodiscard]] DARTFIELD_RULE float gap_to(const TreeBox& other, int axis) const {
        const float gap =
            OneLane::at_least(low[axis] - other.high[axis], other.low[axis] - high[axis]);
        return 0.5F * (gap + fabsf(gap));
    }

    DARTFIELD_RULE friend TreeBox operator+(TreeBox a, const TreeBox& b) {
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            a.low[axis] = OneLane::at_most(a.low[axis], b.low[axis]);
            a.high[axis] = OneLane::at_least(a.high[axis], b.high[axis]);
        }
        a.weight = OneLane::at_most(a.weight, b.weight);
        return a;
    }
};

/// Four boxes in columns, so that they are tested together and without a branch.
struct alignas(16) TreeNode {
    using Column = std::array<float, 4>;

    std::array<Column, 3> lows;
    std::array<Column, 3> highs;
    Column weights;

    DARTFIELD_RULE TreeBox operator[](int lane) const {
        return {{lows[0][lane], lows[1][lane], lows[2][lane]},
                {highs[0][lane], highs[1][lane], highs[2][lane]},
                weights[lane]};
    }

    DARTFIELD_RULE void set(int lane, const TreeBox& box) {
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            lows[axis][lane] = box.low[axis];
            highs[axis][lane] = box.high[axis];
        }
        weights[lane] = box.weight;
    }

    /// A bit for each box whose `margin` is negative.
    template <typename Margin>
    [[nodiscard]] DARTFIELD_RULE unsigned entered(Margin margin) const {
        Column margins;
        DARTFIELD_VECTORISE
        for (int lane = 0; lane < 4; ++lane) margins[lane] = margin((*this)[lane]);
        return unsigned{margins[0] < 0} | unsigned{margins[1] < 0} << 1 |
               unsigned{margins[2] < 0} << 2 | unsigned{margins[3] < 0} << 3;
    }
};

/// A view, for kernels to copy.
struct BoxTree {
    static constexpr int max_levels = 16;

    const TreeNode* nodes = nullptr;
    /// The items' numbers, in the order of the lowest level's boxes.
    const Index* numbers = nullptr;
    /// Where each level starts in `nodes`. Level 0 has the items' boxes, and `top` one node.
    std::array<Index, max_levels + 1> starts{};
    int top = 0;
    Vector origin{};
    double scale = 0;

    /// A length in the tree's frame, small enough to be squared.
    [[nodiscard]] DARTFIELD_RULE float scaled(double length) const {
        return static_cast<float>(std::min(std::max(scale * length, -1e18), 1e18));
    }

    /// It is wider than the block by more than any rounding.
    [[nodiscard]] DARTFIELD_RULE TreeBox box_around(const Block& block, float weight = 0) const {
        TreeBox box{.weight = weight};
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const float low = scaled(block.low[axis] - origin[axis]);
            const float high = scaled(block.high[axis] - origin[axis]);
            box.low[axis] = low - 0x1p-22F * fabsf(low) - 0x1p-60F;
            box.high[axis] = high + 0x1p-22F * fabsf(high) + 0x1p-60F;
        }
        return box;
    }

    /// Calls `action(box, number)` for each item whose `margin(box)` is negative, as those of all
    /// the boxes above it must be, until a call returns true.
    template <typename Margin, typename Action>
    DARTFIELD_RULE bool search(Margin margin, Action action) const {
        // For each level above, four bits for the boxes that are still to be entered.
        std::uint64_t waiting = 0;
        Index node = 0;
        for (int level = top;; --level) {
            const TreeNode& own = nodes[starts[level] + node];
            unsigned entered = own.entered(margin);
            for (; level == 0 && entered != 0; entered &= entered - 1) {
                const int lane = lowest_bit(entered);
                if (action(own[lane], numbers[4 * node + lane])) return true;
            }
            waiting |= std::uint64_t{entered} << 4 * level;
            if (waiting == 0) return false;
            const int next = lowest_bit(waiting);
            waiting &= waiting - 1;
            node = (node >> 2 * (next / 4 - level)) * 4 + next % 4;
            level = next / 4;
        }
    }
};

struct BoxTreeStorage {
    Array<TreeNode> nodes;
    Array<Index> numbers;
    BoxTree view;
};

inline constexpr int curve_bits = 20;

/// The place's distance along a Hilbert curve through a cube. Unlike a Z curve it never jumps, so
/// any run of it is compact. The steps are those of Skilling (AIP Conf. Proc. 707, 381, 2004).
DARTFIELD_RULE std::uint64_t hilbert_key(std::array<Index, 3> at, int bits) {
    for (int bit = bits - 1; bit > 0; --bit) {
        const Index lower = (1U << bit) - 1;
        DARTFIELD_UNROLL
        for (Index& own : at) {
            // Within the octant, the curve is either mirrored or has two axes exchanged.
            const Index mirrored = -(own >> bit & 1);
            const Index exchanged = (at[0] ^ own) & lower & ~mirrored;
            own ^= exchanged;
            at[0] ^= exchanged | (lower & mirrored);
        }
    }
    std::uint64_t gray = 0;
    for (int bit = bits - 1; bit >= 0; --bit)
        gray = gray << 3 | (at[0] >> bit & 1) << 2 | (at[1] >> bit & 1) << 1 | (at[2] >> bit & 1);
    for (int shift = 1; shift < 64; shift *= 2) gray ^= gray >> shift;
    return gray;
}

/// The items' indices, along the curve.
template <typename Executor>
Array<Index> curve_order(Executor& executor, const BoxTree& tree, const Array<TreeItem>& items) {
    const int bits = std::min(static_cast<int>(std::bit_width(items.size())) / 2 + 4, curve_bits);
    Array<std::uint64_t> keys(executor, items.size());
    Array<Index> order(executor, items.size());
    executor.for_each(
        items.size(),
        [=, items = items.data(), keys = keys.data(),
         order = order.data()] DARTFIELD_KERNEL(Index index) {
            const Vector place = tree.scale * (items[index].block.centre() - tree.origin);
            const auto cell = [&](int axis) {
                return static_cast<Index>(std::clamp(place[axis], 0.0, 1.0) * ((1 << bits) - 1));
            };
            keys[index] = hilbert_key({cell(0), cell(1), cell(2)}, bits);
            order[index] = index;
        },
        64);
    executor.sort(keys, order, 3 * bits);
    return order;
}

/// `items` must not be empty, and `bounds` holds them.
template <typename Executor>
BoxTreeStorage make_box_tree(Executor& executor, const Array<TreeItem>& items,
                             const Block& bounds) {
    BoxTree tree{.origin = bounds.low, .scale = 1 / std::ranges::max(bounds.sides())};
    for (std::size_t count = items.size();; ++tree.top) {
        count = (count + 3) / 4;
        tree.starts[tree.top + 1] = tree.starts[tree.top] + static_cast<Index>(count);
        if (count == 1) break;
    }
    BoxTreeStorage storage{
        {executor, tree.starts[tree.top + 1]}, curve_order(executor, tree, items), {}};
    TreeNode* const nodes = storage.nodes.data();
    Index* const numbers = storage.numbers.data();
    tree.nodes = nodes;
    tree.numbers = numbers;
    for (int level = 0; level <= tree.top; ++level) {
        const std::size_t boxes =
            level == 0 ? items.size() : tree.starts[level] - tree.starts[level - 1];
        executor.for_each(
            std::size_t{4} * (tree.starts[level + 1] - tree.starts[level]),
            [=, items = items.data()] DARTFIELD_KERNEL(Index index) {
                TreeBox box;
                if (index < boxes && level == 0) {
                    const TreeItem& item = items[numbers[index]];
                    box = tree.box_around(item.block, item.weight);
                    numbers[index] = item.number;
                } else if (index < boxes) {
                    const TreeNode& below = nodes[tree.starts[level - 1] + index];
                    box = (below[0] + below[1]) + (below[2] + below[3]);
                }
                nodes[tree.starts[level] + index / 4].set(static_cast<int>(index % 4), box);
            },
            16);
    }
    storage.view = tree;
    return storage;
}

}  // namespace dartfield::detail::space
