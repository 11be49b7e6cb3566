// Disks that new points keep out of: those around fixed points, and around earlier classes.
#pragma once

#include <algorithm>
#include <cmath>

#include "sampler/region/bins.hpp"

namespace dartfield::detail {

/// Bounds on the size of the points that may fall somewhere: their radius over the least one.
struct Sizes {
    float least = 1;
    float most = 1;
};

/// How far a disk keeps a point off, in least radii.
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
    /// The least radius.
    double unit = 1;

    [[nodiscard]] DARTFIELD_RULE Fit fit(const Rect& rect, Sizes sizes) const {
        const double scale = 1 / unit;
        const Point2<double> centre = rect.centre();
        const double half_x = 0.5 * scale * rect.side(0);
        const double half_y = 0.5 * scale * rect.side(1);
        Fit found = Fit::inside;
        for (int index = 0; index < group_count && found != Fit::outside; ++index) {
            const DiskGroup& group = groups[index];
            const bool can_cover = std::max(half_x, half_y) < group.widest.at(sizes.least);
            group.bins.visit(rect.widened(unit * group.widest.at(sizes.most)), [&](Index entry) {
                const Disk& disk = group.disks[entry];
                const double dx = fabs(disk.centre[0] - centre[0]) * scale;
                const double dy = fabs(disk.centre[1] - centre[1]) * scale;
                const auto is_within = [](double x, double y, double reach) {
                    return x * x + y * y < reach * reach;
                };
                if (is_within(std::max(dx - half_x, 0.0), std::max(dy - half_y, 0.0),
                              disk.reach.at(sizes.most))) {
                    found = Fit::straddles;
                }
                if (is_within(dx + half_x, dy + half_y, disk.reach.at(sizes.least))) {
                    found = Fit::outside;
                }
                return found == Fit::outside || (found == Fit::straddles && !can_cover);
            });
        }
        return found;
    }
};

}  // namespace dartfield::detail
