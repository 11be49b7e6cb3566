// Disks that new points keep out of: those around fixed points, and around earlier classes.
#pragma once

#include <algorithm>
#include <cmath>

#include "sampler/region/bins.hpp"

namespace dartfield::detail {

/// How far a disk keeps a point off, in least radii. A point's size is its radius over the least.
struct Reach {
    float base = 0;
    float per_size = 0;

    [[nodiscard]] DARTFIELD_RULE double at(float size) const {
        return base + double{per_size} * size;
    }
};

struct Disk {
    Point2<double> centre;
    Reach reach;
};

/// Disks of about one size, each in the bin of its centre.
struct DiskGroup {
    Bins bins;
    const Disk* disks;
    /// No disk's is greater in either part.
    Reach widest;
};

struct Obstacles {
    const DiskGroup* groups = nullptr;
    int group_count = 0;
    /// The least radius, and one over it.
    double unit = 1;
    double scale = 1;

    /// Calls `action(disk)` for at least those that can keep a point of this size out of some of a
    /// rectangle, until a call returns true.
    template <typename Action>
    DARTFIELD_RULE bool visit(const Rect& rect, float size, Action action) const {
        for (int index = 0; index < group_count; ++index) {
            if (visit_group(groups[index], rect, size, action)) return true;
        }
        return false;
    }

    /// Whether one disk keeps points of this size out of all of a rectangle.
    [[nodiscard]] DARTFIELD_RULE bool cover(const Rect& rect, float size) const {
        const Point2<double> centre = rect.centre();
        const double half_x = 0.5 * scale * rect.side(0);
        const double half_y = 0.5 * scale * rect.side(1);
        const auto covers = [&](const Disk& disk) {
            const double x = fabs(disk.centre[0] - centre[0]) * scale + half_x;
            const double y = fabs(disk.centre[1] - centre[1]) * scale + half_y;
            return x * x + y * y < disk.reach.at(size) * disk.reach.at(size);
        };
        for (int index = 0; index < group_count; ++index) {
            const bool is_large_enough = groups[index].widest.at(size) > std::max(half_x, half_y);
            if (is_large_enough && visit_group(groups[index], Rect::at(centre), size, covers))
                return true;
        }
        return false;
    }

private:
    template <typename Action>
    DARTFIELD_RULE bool visit_group(const DiskGroup& group, const Rect& rect, float size,
                                    Action action) const {
        return group.bins.visit(rect.widened(1.0001 * unit * group.widest.at(size)),
                                [&](Index entry) { return action(group.disks[entry]); });
    }
};

}  // namespace dartfield::detail
