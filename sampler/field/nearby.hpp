// Finds the points, darts and obstacles around a leaf, as disks in the leaf's own frame, which
// counts least radii from its corner.
#pragma once

#include <algorithm>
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

/// Negative if a place is within `reach` of another. Its sign is the same on every machine.
template <typename Floats>
DARTFIELD_RULE Floats clearance(Floats dx, Floats dy, Floats reach) {
    return dx * dx + dy * dy - reach * reach;
}

/// The least and the greatest of some offsets, along each axis.
struct SiteBounds {
    std::array<int, 2> low{sites_per_cell, sites_per_cell};
    std::array<int, 2> high{0, 0};

    DARTFIELD_RULE static SiteBounds of(const Offset* offsets, Range<Index> range,
                                        Index stride = 1) {
        SiteBounds bounds;
        for (Index index = range.begin; index < range.end; index += stride) {
            const std::array<int, 2> site{offset_x(offsets[index]), offset_y(offsets[index])};
            bounds = bounds + SiteBounds{site, site};
        }
        return bounds;
    }

    DARTFIELD_RULE friend SiteBounds operator+(const SiteBounds& a, const SiteBounds& b) {
        return {{std::min(a.low[0], b.low[0]), std::min(a.low[1], b.low[1])},
                {std::max(a.high[0], b.high[0]), std::max(a.high[1], b.high[1])}};
    }
};

/// A rectangle in a leaf's frame, where darts are about to be tested.
struct Window {
    Span2 centre;
    Span2 half;
    /// No dart in it has a larger one.
    float half_radius;

    /// Holds squares of `side` sites whose corners have these bounds, with a little for rounding.
    DARTFIELD_RULE static Window around(const SiteBounds& corners, int side, Span2 pitch,
                                        float half_radius) {
        const auto half = [&](int sites, int axis) {
            return 0.5F * static_cast<float>(sites) * pitch[axis];
        };
        const auto [low, high] = corners;
        return {{half(low[0] + high[0] + side, 0), half(low[1] + high[1] + side, 1)},
                {half(high[0] - low[0] + side + 2, 0), half(high[1] - low[1] + side + 2, 1)},
                1.0001F * half_radius};
    }

    /// Negative if a disk there, of this reach, meets it.
    template <typename Lanes>
    [[nodiscard]] DARTFIELD_RULE auto clearance_of(Lanes::Floats x, Lanes::Floats y,
                                                   Lanes::Floats reach) const {
        return clearance(Lanes::at_least(Lanes::magnitude(x - centre[0]) - half[0], 0.0F),
                         Lanes::at_least(Lanes::magnitude(y - centre[1]) - half[1], 0.0F), reach);
    }
};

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

/// The points or the darts of a linked leaf. `Of` is `PointsOf` or `DartsOf`.
template <typename Of>
struct Neighbour {
    Range<Index> range;
    Span2 shift;
    Span2 pitch;
    /// Whether any of them can matter in the window.
    bool is_near;

    DARTFIELD_RULE Neighbour(const Tree& tree, const Node& own, Link link, const Window& window) {
        const Node other = tree.nodes[link.node()];
        range = Of::range(link.node(), other);
        shift = tree.grid.shift(own, other, link);
        pitch = tree.grid.pitch(other);
        const Span2 span = tree.grid.span(other);
        const auto nearest = [&](int axis) {
            return std::min(std::max(window.centre[axis], shift[axis]), shift[axis] + span[axis]);
        };
        const float reach =
            1.0001F * (tree.grid.half_radius(other.sizes.most) + window.half_radius);
        is_near =
            (range.size() > 0) & (window.clearance_of<OneLane>(nearest(0), nearest(1), reach) < 0);
    }

    /// Calls `action(some)` for those that can conflict with a dart in the window, until a call
    /// returns true.
    template <typename Lanes, typename Action>
    DARTFIELD_RULE bool scan(const Sites& sites, const Window& window, Action action) const {
        DARTFIELD_NO_UNROLL
        for (Index first = range.begin; first < range.end; first += Lanes::count) {
            const auto offsets = Lanes::load(sites.offsets + first);
            SomeSites<Lanes> some{shift[0] + Lanes::to_floats(offsets & 0xffff) * pitch[0],
                                  shift[1] + Lanes::to_floats(offsets >> 16) * pitch[1],
                                  Lanes::load(sites.half_radii + first), first, 0};
            const auto room =
                window.clearance_of<Lanes>(some.x, some.y, some.half_radius + window.half_radius);
            some.real = Lanes::negatives(Lanes::bits_of(room)) &
                        Lanes::first(static_cast<int>(range.end - first));
            if ((Lanes::count > 1 || some.real != 0) && action(some)) return true;
        }
        return false;
    }
};

/// The same for all of a leaf's links. The near ones are picked out first, so that a CPU has no
/// branch to guess and the lanes of a warp stay together.
template <typename Lanes, typename Of, typename Action>
DARTFIELD_RULE bool scan_neighbours(const Tree& tree, const Sites& sites, Index leaf,
                                    const Window& window, Action action) {
    const Node own = tree.nodes[leaf];
    const Link* const end = tree.links + tree.link_starts[leaf + 1];
    // A vector finds out as quickly that a neighbour has nothing for it, if most have something.
    if (Lanes::count > 1 && window.half[0] + window.half[1] > 0.5F * tree.grid.span(own)[0] &&
        end - (tree.links + tree.link_starts[leaf]) < 32) {
        for (const Link* link = tree.links + tree.link_starts[leaf]; link < end; ++link) {
            if (Neighbour<Of>(tree, own, *link, window).template scan<Lanes>(sites, window, action))
                return true;
        }
        return false;
    }
    for (const Link* links = tree.links + tree.link_starts[leaf]; links < end; links += 32) {
        unsigned near = 0;
        const int count = end - links < 32 ? static_cast<int>(end - links) : 32;
        for (int index = 0; index < count; ++index)
            near |= unsigned{Neighbour<Of>(tree, own, links[index], window).is_near} << index;
        for (; near != 0; near &= near - 1) {
            if (Neighbour<Of>(tree, own, links[lowest_bit(near)], window)
                    .template scan<Lanes>(sites, window, action))
                return true;
        }
    }
    return false;
}

/// A point or an obstacle. It keeps a dart off by its own half radius and `weight` times the
/// dart's.
struct alignas(16) FramedDisk {
    float x;
    float y;
    float half_radius;
    float weight = 1;
};

/// Calls `action(disk)` for the obstacles that can matter in a window, until a call returns true.
template <typename Action>
DARTFIELD_RULE void scan_obstacles(const Obstacles& obstacles, const TreeGrid& grid,
                                   const Node& leaf, const Window& window, Action action) {
    if (obstacles.group_count == 0) return;
    const double unit = obstacles.unit;
    const Point2<double> corner{grid.exact_coordinate(leaf, 0, 0),
                                grid.exact_coordinate(leaf, 1, 0)};
    const auto side = [&](int axis, float sign) {
        return corner[axis] + unit * (window.centre[axis] + sign * window.half[axis]);
    };
    const Rect rect{{side(0, -1), side(1, -1)}, {side(0, 1), side(1, 1)}};
    obstacles.visit(rect.widened(unit * (4 * grid.allowance + 1e-3F * leaf.sizes.most)),
                    leaf.sizes.most, [&](const Disk& disk) {
                        // The slack covers these floats, whose error goes with the disk's size and
                        // the leaf's.
                        const FramedDisk framed{
                            static_cast<float>((disk.centre[0] - corner[0]) * obstacles.scale),
                            static_cast<float>((disk.centre[1] - corner[1]) * obstacles.scale),
                            grid.half_radius(2 * disk.reach.base) + 0x1p-19F * leaf.sizes.least,
                            2 * disk.reach.per_size};
                        const float reach = framed.half_radius + framed.weight * window.half_radius;
                        return window.clearance_of<OneLane>(framed.x, framed.y, reach) < 0 &&
                               action(framed);
                    });
}

}  // namespace dartfield::detail
