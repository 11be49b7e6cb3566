// The cells of a field: the leaves of a quadtree, each a few of its own least radii across.
//
// Every leaf lists the leaves that its points can conflict with. That one list serves any range of
// radii, any step between them, and the seam of a periodic box.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sampler/field/field.hpp"
#include "sampler/pattern/lattice.hpp"
#include "sampler/region/region.hpp"

namespace dartfield::detail {

/// A leaf is at most this many of its least radii across. Part of the pattern version.
inline constexpr int leaf_span = 4;
/// The most points that fit in a leaf: 25 would need its corners and sides.
inline constexpr int leaf_slots = 24;
/// A spacing map's darts wait for a later pass if they are more than this many times as large as
/// their leaf. Otherwise a sprinkling of huge radii would link every leaf to thousands of others.
inline constexpr float oversize_ratio = 4;
/// A leaf's first pixels are those of this round of a cell, up to `leaf_span` an axis.
inline constexpr int first_field_round = 2;
static_assert(1 << first_field_round == leaf_span);

struct alignas(32) Node {
    /// Its low corner, in nodes of level 0.
    std::array<Index, 2> corner;
    Sizes sizes;
    /// From one site to the next, in nodes of level 0.
    float pitch;
    std::uint8_t level;
    /// A leaf's first pixels along an axis; 0 for a node that is to be split.
    std::uint8_t roots;
    /// In the box and the region's shape.
    Fit fit;
    std::uint8_t point_count;
    /// This round's darts that no point rules out.
    Range<Index> darts;
};

/// A neighbour, and which period it is seen in.
struct Link {
    Index bits;

    DARTFIELD_RULE static Link make(Index node, int period_x, int period_y) {
        return {node << 4 | static_cast<Index>(period_y + 1) << 2 |
                static_cast<Index>(period_x + 1)};
    }
    [[nodiscard]] DARTFIELD_RULE Index node() const { return bits >> 4; }
    [[nodiscard]] DARTFIELD_RULE int period(int axis) const {
        return static_cast<int>(bits >> 2 * axis & 3) - 1;
    }
    [[nodiscard]] DARTFIELD_RULE Link to(Index other) const { return {other << 4 | (bits & 15)}; }
};

inline constexpr std::size_t max_nodes = 1 << 26;
/// About how many points a leaf gets.
inline constexpr double points_per_leaf = 7;

/// Two floats, in least radii.
using Span2 = std::array<float, 2>;

/// How nodes lie over the box.
struct TreeGrid {
    /// The coordinates that can be delivered.
    Rect box;
    Precision precision;
    bool is_periodic;
    Point2<double> origin;
    /// The side of a node of level 0, in the box's units and in least radii.
    std::array<double, 2> finest;
    Span2 finest_span;
    /// The level and the number of the nodes that the tree starts from.
    int top_level;
    std::array<int, 2> top_counts;
    /// What `half_radius` adds for the rounding of the output, in least radii.
    float allowance;

    /// Two points conflict if they are nearer than the sum of theirs. The slack covers the floats
    /// in which distances are measured.
    template <typename Floats>
    [[nodiscard]] DARTFIELD_RULE Floats half_radius(Floats size) const {
        return size * (0.5F + 0x1p-18F) + allowance;
    }

    [[nodiscard]] DARTFIELD_RULE Span2 span(const Node& node) const {
        const auto nodes = static_cast<float>(1U << node.level);
        return {nodes * finest_span[0], nodes * finest_span[1]};
    }

    /// The largest size that a spacing map's node takes.
    [[nodiscard]] DARTFIELD_RULE float size_limit(const Node& node) const {
        return oversize_ratio * std::max(span(node)[0], span(node)[1]);
    }

    /// From one site to the next.
    [[nodiscard]] DARTFIELD_RULE Span2 pitch(const Node& leaf) const {
        return {leaf.pitch * finest_span[0], leaf.pitch * finest_span[1]};
    }

    /// From one node's corner to its neighbour's.
    [[nodiscard]] DARTFIELD_RULE Span2 shift(const Node& from, const Node& to, Link link) const {
        const auto along = [&](int axis) {
            const int period = top_counts[axis] << top_level;
            const int nodes =
                static_cast<int>(to.corner[axis] - from.corner[axis]) + link.period(axis) * period;
            return static_cast<float>(nodes) * finest_span[axis];
        };
        return {along(0), along(1)};
    }

    /// Of a place that is some nodes of level 0 past a node's corner.
    [[nodiscard]] DARTFIELD_RULE double exact_coordinate(const Node& node, int axis,
                                                         double nodes) const {
        return origin[axis] + (node.corner[axis] + nodes) * finest[axis];
    }
    /// The same, as it is delivered.
    [[nodiscard]] DARTFIELD_RULE double coordinate(const Node& node, int axis, double nodes) const {
        return delivered(exact_coordinate(node, axis, nodes), precision);
    }

    [[nodiscard]] DARTFIELD_RULE Point2<double> place(const Node& leaf, Offset site) const {
        return {coordinate(leaf, 0, offset_x(site) * double{leaf.pitch}),
                coordinate(leaf, 1, offset_y(site) * double{leaf.pitch})};
    }
};

/// Lays a tree's nodes over the lattice's box, for radii from `unit` to `most_size` times that.
/// Throws `InvalidRequest` if the box is too many radii across.
[[nodiscard]] TreeGrid plan_tree(const Box2& box, const Lattice& lattice, double unit,
                                 float most_size);

/// A view, for kernels to copy.
struct Tree {
    TreeGrid grid;
    Node* nodes;
    /// The links of node n run from `link_starts[n]` to `link_starts[n + 1]`, and include itself.
    const std::uint64_t* link_starts;
    const Link* links;
};

}  // namespace dartfield::detail
