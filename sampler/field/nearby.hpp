// The points or darts around one leaf, as disks in the leaf's own frame, which counts least radii
// from its corner. They are gathered once, and all that the leaf tests then reads one short list.
#pragma once

#include <array>
#include <cstdint>

#include "sampler/field/lanes.hpp"
#include "sampler/field/tree.hpp"

namespace dartfield::detail {

/// Points or darts, a leaf's together.
struct Sites {
    Offset* offsets;
    float* half_radii;
};

/// A rectangle in a leaf's frame.
struct Window {
    Span2 centre;
    Span2 half;
};

/// Negative if a place is within `reach` of another. Its sign is the same on every machine.
template <typename Floats>
DARTFIELD_RULE Floats clearance(Floats dx, Floats dy, Floats reach) {
    return dx * dx + dy * dy - reach * reach;
}

/// Where a leaf's points are.
struct PointsOf {
    DARTFIELD_RULE static Range<Index> range(Index leaf, const Node& node) {
        return {leaf * leaf_slots, leaf * leaf_slots + node.point_count};
    }
};

/// Where this round's darts are.
struct DartsOf {
    DARTFIELD_RULE static Range<Index> range(Index /*leaf*/, const Node& node) {
        return node.darts;
    }
};

/// A vector of a leaf's neighbours. Only the lanes that have a bit in `real` mean anything.
template <typename Lanes>
struct SomeSites {
    Lanes::Floats x;
    Lanes::Floats y;
    Lanes::Floats half_radius;
    /// Of the first lane, in its `Sites`.
    Index first;
    unsigned real;
};

/// Calls `action(some)` for the sites that can conflict with one of a leaf's in `window`, until a
/// call returns true. `Of` is `PointsOf` or `DartsOf`.
template <typename Lanes, typename Of, typename Action>
DARTFIELD_RULE bool scan_neighbours(const Tree& tree, const Sites& sites, Index leaf,
                                    const Window& window, Action action) {
    using Floats = Lanes::Floats;
    const TreeGrid& grid = tree.grid;
    const Node own = tree.nodes[leaf];
    const float own_half = 1.0001F * grid.half_radius(own.sizes.most);
    const auto gap = [&](Floats coordinates, int axis) {
        return Lanes::positive_part(Lanes::magnitude(coordinates - window.centre[axis]) -
                                    window.half[axis]);
    };
    const Link* const end = tree.links + tree.link_starts[leaf + 1];
    for (const Link* next = tree.links + tree.link_starts[leaf]; next < end; ++next) {
        const Link link = *next;
        const Node& other = tree.nodes[link.node()];
        const Range<Index> theirs = Of::range(link.node(), other);
        const Span2 shift = grid.shift(own, other, link);
        const Span2 pitch = grid.pitch(other);
        // A vector's first turn is taken even if it is empty, which a branch could not foresee.
        for (Index first = theirs.begin;
             first < theirs.end || (Lanes::count > 1 && first == theirs.begin);
             first += Lanes::count) {
            const auto offsets = Lanes::load(sites.offsets + first);
            SomeSites<Lanes> some{shift[0] + Lanes::to_floats(offsets & 0xffff) * pitch[0],
                                  shift[1] + Lanes::to_floats(offsets >> 16) * pitch[1],
                                  Lanes::load(sites.half_radii + first), first, 0};
            const Floats room =
                clearance(gap(some.x, 0), gap(some.y, 1), some.half_radius + own_half);
            some.real = Lanes::negatives(Lanes::bits_of(room)) &
                        Lanes::first(static_cast<int>(theirs.end - first));
            if ((Lanes::count > 1 || some.real != 0) && action(some)) return true;
        }
    }
    return false;
}

/// Room for the disks around a leaf, and for a vector past them.
template <typename Lanes>
struct DiskList {
    template <typename Value>
    using Column = std::array<Value, Lanes::room + Lanes::count>;

    Column<float> xs;
    Column<float> ys;
    Column<float> half_radii;

    /// Returns the new size, which exceeds the room if they did not fit.
    DARTFIELD_RULE int append(int size, const SomeSites<Lanes>& some) {
        Lanes::pack(&xs[size], some.x, some.real);
        Lanes::pack(&ys[size], some.y, some.real);
        Lanes::pack(&half_radii[size], some.half_radius, some.real);
        return size + count_bits(some.real);
    }
};

/// All that keeps darts out of a leaf's window: the points so far, and the region's obstacles.
template <typename Lanes>
class Surroundings {
public:
    /// Apart from the class, so that a GPU holds the rest of it in registers.
    struct List : DiskList<Lanes> {
        DiskList<Lanes>::template Column<float> weights;
    };

    DARTFIELD_RULE Surroundings(const Tree& tree, const Sites& points, const Obstacles& obstacles,
                                Index leaf, const Window& window, bool has_points, List& list)
        : tree_(tree),
          points_(points),
          obstacles_(obstacles),
          leaf_(leaf),
          window_(window),
          list_(list) {
        int size = 0;
        if (has_points) {
            scan_neighbours<Lanes, PointsOf>(
                tree, points, leaf, window, [&](const SomeSites<Lanes>& some) {
                    return (size = list.append(size, some)) > Lanes::room;
                });
        }
        point_count_ = size;
        if (size <= Lanes::room) {
            scan_obstacles([&](float x, float y, float half_radius, float weight) {
                list.xs[size] = x;
                list.ys[size] = y;
                list.half_radii[size] = half_radius;
                list.weights[size] = weight;
                return ++size > Lanes::room;
            });
        }
        size_ = size;
    }

    /// Calls `action(x, y, half_radius, weight)` for each disk, which keeps a dart off by its own
    /// half radius and `weight` times the dart's. It may stop once a call returns true.
    template <typename Action>
    DARTFIELD_RULE void visit(Action action) const {
        // Beside a step in a spacing map, a large leaf may have thousands of neighbours.
        if (size_ > Lanes::room) [[unlikely]] {
            const auto visit_point = [&](const SomeSites<OneLane>& one) {
                return action(one.x, one.y, one.half_radius, 1.0F);
            };
            if (!scan_neighbours<OneLane, PointsOf>(tree_, points_, leaf_, window_, visit_point))
                scan_obstacles(action);
            return;
        }
        int index = 0;
        for (; index < point_count_; ++index)
            action(list_.xs[index], list_.ys[index], list_.half_radii[index], 1.0F);
        for (; index < size_; ++index)
            action(list_.xs[index], list_.ys[index], list_.half_radii[index], list_.weights[index]);
    }

private:
    template <typename Action>
    DARTFIELD_RULE void scan_obstacles(Action action) const {
        if (obstacles_.group_count == 0) return;
        const TreeGrid& grid = tree_.grid;
        const Node& leaf = tree_.nodes[leaf_];
        const double unit = obstacles_.unit;
        const Point2<double> corner{grid.exact_coordinate(leaf, 0, 0),
                                    grid.exact_coordinate(leaf, 1, 0)};
        const Point2<double> centre{corner[0] + unit * window_.centre[0],
                                    corner[1] + unit * window_.centre[1]};
        const Rect rect{{centre[0] - unit * window_.half[0], centre[1] - unit * window_.half[1]},
                        {centre[0] + unit * window_.half[0], centre[1] + unit * window_.half[1]}};
        const float own_half = 1.0001F * grid.half_radius(leaf.sizes.most);
        obstacles_.visit(
            rect.widened(unit * (4 * grid.allowance + 1e-3F * leaf.sizes.most)), leaf.sizes.most,
            [&](const Disk& disk) {
                const auto x = static_cast<float>((disk.centre[0] - corner[0]) * obstacles_.scale);
                const auto y = static_cast<float>((disk.centre[1] - corner[1]) * obstacles_.scale);
                // The slack covers these floats, whose error goes with the disk's size and the
                // leaf's.
                const float half_radius =
                    grid.half_radius(2 * disk.reach.base) + 0x1p-19F * leaf.sizes.least;
                const float weight = 2 * disk.reach.per_size;
                const auto gap = [&](float along, int axis) {
                    return OneLane::positive_part(fabsf(along - window_.centre[axis]) -
                                                  window_.half[axis]);
                };
                return clearance(gap(x, 0), gap(y, 1), half_radius + weight * own_half) < 0 &&
                       action(x, y, half_radius, weight);
            });
    }

    const Tree& tree_;
    const Sites& points_;
    const Obstacles& obstacles_;
    Index leaf_;
    Window window_;
    const List& list_;
    int point_count_;
    int size_;
};

}  // namespace dartfield::detail
