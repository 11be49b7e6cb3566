// Builds `Obstacles`: disks that cannot reach the area are dropped, and the rest are grouped by
// size, so that a few huge ones do not widen every search among the small ones.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "sampler/region/obstacles.hpp"

namespace dartfield::detail {

/// The memory behind `Obstacles`.
struct ObstacleStorage {
    std::vector<BinStorage> bins;
    std::vector<Array<Disk>> disks;
    Array<DiskGroup> groups;
    Obstacles view;
};

/// The area that disks may matter in.
struct DiskArea {
    Rect rect;
    /// The rectangle is one period.
    bool is_periodic;
    double unit;
    float most_size;

    /// The same place in the first period.
    [[nodiscard]] DARTFIELD_RULE Point2<double> wrapped(Point2<double> point) const {
        for (int axis = 0; is_periodic && axis < 2; ++axis) {
            point[axis] -=
                rect.side(axis) * floor((point[axis] - rect.low[axis]) / rect.side(axis));
        }
        return point;
    }

    /// Calls `action(disk)` for the disk, or for each of its images, that can reach the area.
    template <typename Action>
    DARTFIELD_RULE void visit_images(const Disk& disk, Action action) const {
        const Rect reached = rect.widened(unit * disk.reach.at(most_size));
        const Point2<double> centre = wrapped(disk.centre);
        const int last = is_periodic ? 1 : 0;
        for (int y = -last; y <= last; ++y) {
            for (int x = -last; x <= last; ++x) {
                const Point2<double> image{centre[0] + x * rect.side(0),
                                           centre[1] + y * rect.side(1)};
                if (reached.meets(Rect::at(image))) action(Disk{image, disk.reach});
            }
        }
    }
};

/// Disks under one least radius count as that large.
DARTFIELD_RULE int octave_of(const Disk& disk) {
    return std::min(octave_of(std::max(static_cast<float>(disk.reach.at(1)), 1.0F)), 63);
}

/// What some disks have between them.
struct DiskRange {
    std::uint64_t octaves = 0;
    Reach widest;

    DARTFIELD_RULE friend DiskRange operator+(const DiskRange& a, const DiskRange& b) {
        return {a.octaves | b.octaves,
                {std::max(a.widest.base, b.widest.base),
                 std::max(a.widest.per_size, b.widest.per_size)}};
    }
};

template <typename Executor>
DiskRange range_of(Executor& executor, const Array<Disk>& disks) {
    return executor.template sum<DiskRange>(
        disks.size(), [all = disks.data()] DARTFIELD_KERNEL(Index index) {
            return DiskRange{std::uint64_t{1} << octave_of(all[index]), all[index].reach};
        });
}

template <typename Executor>
Array<Disk> images_in(Executor& executor, const DiskArea& area, const Array<Disk>& disks) {
    const Disk* const all = disks.data();
    const Tally counted = tally(
        executor, disks.size(),
        [=] DARTFIELD_KERNEL(Index index) {
            int count = 0;
            area.visit_images(all[index], [&](const Disk& /*image*/) { ++count; });
            return count;
        },
        4);
    Array<Disk> images(executor, counted.total);
    executor.for_each(
        disks.size(),
        [=, starts = counted.starts.data(), out = images.data()] DARTFIELD_KERNEL(Index index) {
            std::uint64_t next = starts[index];
            area.visit_images(all[index], [&](const Disk& image) { out[next++] = image; });
        },
        4);
    return images;
}

template <typename Executor>
ObstacleStorage bin_disks(Executor& executor, const DiskArea& area, Array<Disk> disks) {
    disks = images_in(executor, area, disks);
    ObstacleStorage storage;
    std::vector<DiskGroup> groups;
    // The largest come first, since they are the likeliest to end a search.
    for (std::uint64_t octaves = range_of(executor, disks).octaves; octaves != 0;) {
        const auto octave = static_cast<int>(std::bit_width(octaves)) - 1;
        octaves ^= std::uint64_t{1} << octave;
        const Array<Disk> some = gather(
            executor, disks.data(),
            select(executor, disks.size(), [=, all = disks.data()] DARTFIELD_KERNEL(Index index) {
                return octave_of(all[index]) == octave;
            }));
        const Reach widest = range_of(executor, some).widest;
        // A point then has two rows of two bins to search.
        const BinGrid grid =
            BinGrid::over(area.rect, 2.001 * area.unit * std::max(widest.at(1), 1.0));
        Array<std::uint64_t> keys(executor, some.size());
        Array<Index> order(executor, some.size());
        executor.for_each(some.size(), [=, all = some.data(), keys = keys.data(),
                                        order = order.data()] DARTFIELD_KERNEL(Index index) {
            keys[index] =
                grid.key(grid.bin(0, all[index].centre[0]), grid.bin(1, all[index].centre[1]));
            order[index] = index;
        });
        storage.bins.push_back(
            sort_into_bins(executor, grid, std::move(keys), order, 8 * some.size()));
        storage.disks.push_back(gather(executor, some.data(), order));
        groups.push_back({storage.bins.back().view, storage.disks.back().data(), widest});
    }
    storage.groups = upload<DiskGroup>(executor, groups);
    storage.view = {storage.groups.data(), static_cast<int>(groups.size()), area.unit,
                    1 / area.unit};
    return storage;
}

}  // namespace dartfield::detail
