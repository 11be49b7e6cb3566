// The rules of one leaf in one round: which children are covered, and which darts have room.
//
// A leaf is a cell in the sense of pattern/darts.hpp, and its pixels throw the same darts. A dart
// then counts only with the chance that makes the rate everywhere go as one over the local radius
// squared. Otherwise large disks would arrive too early, and eat into the places with small ones.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sampler/field/round.hpp"

namespace dartfield::detail {

/// What a backend works out once for a leaf.
struct LeafFrame {
    Node node;
    Index index;
    Span2 pitch;
    std::uint64_t key;
    /// Only of a graded field.
    GradedPatch patch;

    DARTFIELD_RULE static LeafFrame of(const TreeGrid& grid, const Field& field, std::uint64_t seed,
                                       const Node* nodes, Index leaf) {
        const Node node = nodes[leaf];
        const Point2<double> corner{grid.exact_coordinate(node, 0, 0),
                                    grid.exact_coordinate(node, 1, 0)};
        return {
            node, leaf, grid.pitch(node), key_of_leaf(seed, node),
            field.patch_from(corner, {node.pitch * grid.finest[0], node.pitch * grid.finest[1]})};
    }
    DARTFIELD_RULE static LeafFrame of(const FieldRound& state, Index leaf) {
        return of(state.tree.grid, state.field, state.seed, state.tree.nodes, leaf);
    }

    /// The radii at `count` sites. A spacing map is read at the coordinates as they are delivered.
    template <typename Lanes>
    [[nodiscard]] DARTFIELD_RULE Lanes::Floats sizes_at(const TreeGrid& grid, const Field& field,
                                                        const Offset* sites, int count) const {
        if (!field.is_graded)
            return Lanes::each(sites, count,
                               [&](Offset site) { return field.at(grid.place(node, site)); });
        // The leaf's bounds must hold whatever the rounding.
        return Lanes::at_most(
            Lanes::at_least(patch.at<Lanes>(Lanes::load(sites)), node.sizes.least),
            node.sizes.most);
    }
};

/// The least size of a spacing map in a rectangle, leaving out texels where the region's shape
/// allows no dart. If its edge ran along a step down, the pixels on it would otherwise never be
/// covered.
DARTFIELD_LONG_RULE float least_allowed_size(const FieldRound& state, const Rect& whole) {
    const Rect rect = whole.within(state.tree.grid.box);
    const Stretch& texels = state.field.stretch;
    const std::array<int, 2> first{texels.texel(0, rect.low[0]), texels.texel(1, rect.low[1])};
    const std::array<int, 2> last{texels.texel(0, rect.high[0]), texels.texel(1, rect.high[1])};
    const int steps = std::max(last[0] - first[0], last[1] - first[1]);
    if (steps != 1) return state.field.sizes_in(rect).least;

    float least = no_size;
    for (int y = first[1]; y <= last[1]; ++y) {
        for (int x = first[0]; x <= last[0]; ++x) {
            // A little within the texel, so that rounding takes in none of the next.
            const auto border = [&](int axis, int texel, double inward) {
                const double exact = texels.low[axis] + texel / texels.scale[axis];
                return exact + inward * 0x1p-49 * (fabs(exact) + fabs(texels.low[axis]));
            };
            const Rect part = Rect{{border(0, x, 1), border(1, y, 1)},
                                   {border(0, x + 1, -1), border(1, y + 1, -1)}}
                                  .within(rect);
            if (state.region.fit_shape(part) != Fit::outside)
                least = std::min(least, state.field.entry(0, x, y).least);
        }
    }
    return least;
}

/// Backends gather a leaf's disks into a list, and pass it as `disks`:
///
///     is_whole()      false if they did not fit, as beside a cliff in a spacing map
///     each(action)    calls `action(disk)`
class Leaf {
public:
    DARTFIELD_RULE Leaf(const FieldRound& state, const LeafFrame& frame)
        : state_(state),
          grid_(state.tree.grid),
          frame_(frame),
          node_(frame.node),
          side_(state.round.pixel_side()) {}

    /// Holds the children of some pixels of the last round.
    [[nodiscard]] DARTFIELD_RULE Window window_of(const SiteBounds& parents) const {
        return Window::around(parents, 2 * side_, frame_.pitch,
                              grid_.half_radius(node_.sizes.most));
    }

    [[nodiscard]] DARTFIELD_RULE std::uint64_t pixel_key(Offset corner) const {
        return state_.round.pixel_key(frame_.key, corner);
    }

    template <typename Lanes>
    [[nodiscard]] DARTFIELD_RULE Lanes::Floats sizes_at(const Offset* sites, int count) const {
        if (node_.sizes.least == node_.sizes.most && state_.field.is_graded)
            return node_.sizes.least - typename Lanes::Floats{};
        return frame_.sizes_at<Lanes>(grid_, state_.field, sites, count);
    }

    /// For each of `count` pixels of the last round, a radius that none of its sites is under.
    template <typename Lanes>
    [[nodiscard]] DARTFIELD_RULE Lanes::Floats least_sizes_in(const Offset* parents,
                                                              int count) const {
        const auto [least, most] = node_.sizes;
        if (!state_.field.is_graded) {
            return Lanes::at_least(Lanes::each(parents, count,
                                               [&](Offset parent) {
                                                   const Rect rect = rect_of(parent, 2 * side_);
                                                   return is_inside()
                                                              ? state_.field.sizes_in(rect).least
                                                              : least_allowed_size(state_, rect);
                                               }),
                                   least);
        }
        const auto side = static_cast<float>(side_);
        // The leaf's own bound will do, if it is good to a fraction of a pixel.
        if (most - least < 0.25F * side * frame_.pitch[0]) return least - typename Lanes::Floats{};
        // A bilinear field rises no faster than from its least to its most within one texel.
        const GradedPatch& patch = frame_.patch;
        const float fall_per_site =
            std::min(max_slope * (frame_.pitch[0] + frame_.pitch[1]),
                     (most - least) * (patch.axes[0].step + patch.axes[1].step));
        const auto middles =
            patch.at<Lanes>(Lanes::load(parents) + static_cast<int>(make_offset(side_, side_)));
        return Lanes::at_least(
            (1 - 0x1p-17F) * Lanes::at_most(middles, most) - 1.001F * fall_per_site * side, least);
    }

    /// Whether every site is in the box and the region's shape.
    [[nodiscard]] DARTFIELD_RULE bool is_inside() const { return node_.fit == Fit::inside; }

    /// Whether a dart is, or a pixel of `side` sites may be.
    [[nodiscard]] DARTFIELD_RULE bool meets_shape(Offset corner, int side) const {
        const Rect rect = rect_of(corner, side);
        return rect.meets(grid_.box) &&
               state_.region.fit_shape(rect.within(grid_.box)) != Fit::outside;
    }

    /// For each child of `count` parents: negative if it is beyond the leaf, or one disk covers it.
    template <typename Lanes, typename Disks>
    [[nodiscard]] DARTFIELD_RULE auto closed_children(const Offset* parents, int count,
                                                      const Disks& disks) const {
        using Floats = Lanes::Floats;
        using Ints = Lanes::Ints;
        const std::array<Ints, 2> corner{Lanes::load(parents) & 0xffff, Lanes::load(parents) >> 16};
        const Floats least = least_sizes_in<Lanes>(parents, count);
        const int last = node_.roots * (sites_per_cell >> first_field_round) - 1;
        std::array<Ints, 4> closed{};
        DARTFIELD_UNROLL
        for (int child = 0; child < 4; ++child) {
            closed[child] = (last - child % 2 * side_ - corner[0]) |
                            (last - child / 2 * side_ - corner[1]) | oversize<Lanes>(least);
        }

        // A disk must reach the child's furthest corner, with a little to spare for rounding.
        constexpr float spare = 1 - 0x1p-17F;
        const Span2 pitch = frame_.pitch;
        const Span2 half{0.5F * static_cast<float>(side_) * pitch[0],
                         0.5F * static_cast<float>(side_) * pitch[1]};
        const auto middle = [&](int axis, float halves) {
            return Lanes::to_floats(corner[axis]) * pitch[axis] + halves * half[axis];
        };
        const std::array<Floats, 4> middles{middle(0, 1), middle(0, 3), middle(1, 1), middle(1, 3)};
        const Floats own_half = spare * grid_.half_radius(least);
        visit<Lanes>(disks, parents, count, 2 * side_, least, [&](const FramedDisk& disk) {
            const auto furthest = [&](int index) {
                return Lanes::magnitude(middles[index] - (index < 2 ? disk.x : disk.y)) +
                       half[index / 2];
            };
            const Floats reach = spare * disk.half_radius + disk.weight * own_half;
            DARTFIELD_UNROLL
            for (int child = 0; child < 4; ++child) {
                const Floats across = furthest(child % 2);
                const Floats up = furthest(2 + child / 2);
                closed[child] |= Lanes::bits_of(Lanes::multiply_add(
                    up, up, Lanes::multiply_add(across, across, -(reach * reach))));
            }
            return closed[0] & closed[1] & closed[2] & closed[3];
        });
        return closed;
    }

    /// Negative for a dart that does not count.
    template <typename Lanes>
    [[nodiscard]] DARTFIELD_RULE auto lost_lots(Lanes::Floats lots, Lanes::Floats sizes) const {
        const float root_side =
            std::max(frame_.pitch[0], frame_.pitch[1]) * (sites_per_cell >> first_field_round);
        return ~Lanes::bits_of(lots * sizes * sizes - root_side * root_side) |
               oversize<Lanes>(sizes);
    }

    /// A bit for each of `count` darts that counts and has room.
    template <typename Lanes, typename Disks>
    [[nodiscard]] DARTFIELD_RULE unsigned free_darts(const Offset* sites, int count,
                                                     Lanes::Floats lots, const Disks& disks) const {
        const auto x = Lanes::to_floats(Lanes::load(sites) & 0xffff) * frame_.pitch[0];
        const auto y = Lanes::to_floats(Lanes::load(sites) >> 16) * frame_.pitch[1];
        const auto sizes = sizes_at<Lanes>(sites, count);
        const auto own_half = grid_.half_radius(sizes);
        auto lost = lost_lots<Lanes>(lots, sizes);
        visit<Lanes>(disks, sites, count, 1, sizes, [&](const FramedDisk& disk) {
            return lost |= Lanes::bits_of(clearance(disk.x - x, disk.y - y,
                                                    disk.half_radius + disk.weight * own_half));
        });
        return ~Lanes::negatives(lost) & Lanes::first(count);
    }

    struct Thrown {
        Rank rank;
        float lot;
    };

    /// The dart that a bit of a parent's verdict names.
    [[nodiscard]] DARTFIELD_RULE Thrown dart(Offset parent, int bit) const {
        const Offset corner = child_corner(parent, bit % 4, side_);
        const std::uint64_t key = pixel_key(corner);
#ifdef __CUDA_ARCH__
        // A table that is read at run time would be built in the thread's slow local memory.
        Throw nth = state_.round.nth_throw(0);
        for (int number = 1; number < bit / 4; ++number) nth.multiplier *= dart_multiplier(0);
#else
        const Throw nth = state_.round.nth_throw(bit / 4 - 1);
#endif
        return {nth.dart(key, corner), nth.lot(key)};
    }

    /// Writes all but its half radius, which `half_radii_at` gives.
    DARTFIELD_RULE void list_dart(Offset parent, int bit, Index dart) const {
        const Rank rank = this->dart(parent, bit).rank;
        state_.darts.offsets[dart] = offset_of(rank);
        state_.ranks[dart] = leading_bits(rank);
        state_.dart_leaves[dart] = frame_.index;
    }

    template <typename Lanes>
    [[nodiscard]] DARTFIELD_RULE auto half_radii_at(const Offset* sites, int count) const {
        return grid_.half_radius(sizes_at<Lanes>(sites, count));
    }

private:
    /// Negative for a size that is too large for the leaf, as `no_size` always is.
    template <typename Lanes>
    [[nodiscard]] DARTFIELD_RULE auto oversize(Lanes::Floats sizes) const {
        return Lanes::bits_of(node_.sizes.most - sizes);
    }

    [[nodiscard]] DARTFIELD_RULE Rect rect_of(Offset corner, int side) const {
        return {grid_.place(node_, corner),
                grid_.place(node_, corner + make_offset(side - 1, side - 1))};
    }

    /// Calls `test(disk)` for the disks that can matter to some squares. It returns a negative for
    /// each square that is settled.
    template <typename Lanes, typename Disks, typename Test>
    DARTFIELD_RULE void visit(const Disks& disks, const Offset* corners, int count, int side,
                              Lanes::Floats sizes, Test test) const {
        if (disks.is_whole()) [[likely]] {
            disks.each(test);
            return;
        }
        const float size = std::min(Lanes::largest(sizes, count), node_.sizes.most);
        const Window window =
            Window::around(SiteBounds::of(corners, {0, static_cast<Index>(count)}), side,
                           frame_.pitch, grid_.half_radius(size));
        const auto settles_all = [&](const FramedDisk& disk) {
            return (~Lanes::negatives(test(disk)) & Lanes::first(count)) == 0;
        };
        const auto settles_all_of_one = [&](const SomeSites<OneLane>& one) {
            return settles_all({one.x, one.y, one.half_radius});
        };
        if (scan_neighbours<OneLane, PointsOf>(state_.tree, state_.points, frame_.index, window,
                                               settles_all_of_one))
            return;
        scan_obstacles(state_.region.obstacles, grid_, node_, window, settles_all);
    }

    const FieldRound& state_;
    const TreeGrid& grid_;
    const LeafFrame& frame_;
    const Node& node_;
    /// Of this round's pixels, in sites.
    int side_;
};

/// Once the yields are scanned: tells a leaf where its darts are, and lists it if it stays open.
DARTFIELD_RULE void list_leaf(const FieldRound& state, Index number) {
    const Index leaf = state.parents.leaves[number].leaf;
    const Yield start = state.yields[number];
    const Yield end = state.yields[number + 1];
    state.tree.nodes[leaf].darts = {start.darts, end.darts};
    if (end.leaves > start.leaves)
        state.children.leaves[start.leaves] = {leaf, {start.pixels, end.pixels}};
}

}  // namespace dartfield::detail
