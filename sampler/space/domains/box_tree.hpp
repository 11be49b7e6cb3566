// A hierarchy of bounding boxes. Its items are sorted along a space-filling curve and grouped in
// fours, so it needs no pointers, and a search needs no stack.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sampler/parallel/algorithms.hpp"
#include "sampler/space/engine/vectors.hpp"

namespace dartfield::detail::space {

struct TreeBox {
    Block block;
    /// The least weight of the items in it.
    float weight;
    /// Only of a leaf.
    Index item;
};

/// A view, for kernels to copy.
struct BoxTree {
    static constexpr int max_levels = 17;

    const TreeBox* boxes = nullptr;
    /// Where each level starts in `boxes`. Level 0 has the leaves, and `top` one box.
    std::array<std::uint64_t, max_levels + 1> starts{};
    int top = 0;

    /// Calls `action(leaf)` for each leaf that passes `enters(box)`, as all the boxes above it
    /// must, until a call returns true.
    template <typename Enters, typename Action>
    DARTFIELD_RULE bool search(Enters enters, Action action) const {
        int level = top;
        for (std::uint64_t index = 0;;) {
            const std::uint64_t place = starts[level] + index;
            if (place < starts[level + 1] && enters(boxes[place])) {
                if (level > 0) {
                    --level;
                    index *= 4;
                    continue;
                }
                if (action(boxes[place])) return true;
            }
            for (++index; index % 4 == 0; index /= 4) ++level;
            if (level == top) return false;
        }
    }
};

struct BoxTreeStorage {
    Array<TreeBox> boxes;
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

/// `leaves` must not be empty, and `bounds` holds them.
template <typename Executor>
BoxTreeStorage make_box_tree(Executor& executor, const Array<TreeBox>& leaves,
                             const Block& bounds) {
    const int bits = std::min(static_cast<int>(std::bit_width(leaves.size())) / 2 + 6, curve_bits);
    const double scale = ((1 << bits) - 1) / std::ranges::max(bounds.sides());
    Array<std::uint64_t> keys(executor, leaves.size());
    Array<Index> order(executor, leaves.size());
    executor.for_each(
        leaves.size(),
        [=, leaves = leaves.data(), keys = keys.data(),
         order = order.data()] DARTFIELD_KERNEL(Index index) {
            const Vector place = scale * (leaves[index].block.centre() - bounds.low);
            const auto cell = [&](int axis) {
                return static_cast<Index>(place[axis] > 0 ? std::min(place[axis], (1 << bits) - 1.0)
                                                          : 0);
            };
            keys[index] = hilbert_key({cell(0), cell(1), cell(2)}, bits);
            order[index] = index;
        },
        64);
    executor.sort(keys, order, 3 * bits);

    BoxTree tree;
    for (std::size_t count = leaves.size();; count = (count + 3) / 4, ++tree.top) {
        tree.starts[tree.top + 1] = tree.starts[tree.top] + count;
        if (count == 1) break;
    }
    Array<TreeBox> boxes(executor, tree.starts[tree.top + 1]);
    TreeBox* const all = boxes.data();
    tree.boxes = all;
    executor.for_each(
        leaves.size(),
        [=, leaves = leaves.data(), order = order.data()] DARTFIELD_KERNEL(Index index) {
            all[index] = leaves[order[index]];
        },
        8);
    for (int level = 1; level <= tree.top; ++level) {
        const std::uint64_t below = tree.starts[level - 1];
        const std::uint64_t own = tree.starts[level];
        executor.for_each(
            tree.starts[level + 1] - own,
            [=] DARTFIELD_KERNEL(std::size_t index) {
                TreeBox box{{}, HUGE_VALF, 0};
                for (std::uint64_t child = below + 4 * index;
                     child < std::min(below + 4 * index + 4, own); ++child)
                    box = {box.block + all[child].block, std::min(box.weight, all[child].weight),
                           0};
                all[own + index] = box;
            },
            16);
    }
    return {std::move(boxes), tree};
}

}  // namespace dartfield::detail::space
