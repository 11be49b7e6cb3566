// A density or a mask in space, with bounds on its values over any box.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "sampler/maps/inspect.hpp"
#include "sampler/space/engine/vectors.hpp"

namespace dartfield::detail::space {

struct ValueRange {
    double least = HUGE_VAL;
    double most = 0;

    DARTFIELD_RULE friend ValueRange operator+(ValueRange a, ValueRange b) {
        return {std::min(a.least, b.least), std::max(a.most, b.most)};
    }
};

/// A view, for kernels to copy.
struct Voxels {
    static constexpr int max_levels = 21;
    using At = std::array<int, 3>;

    /// The lowest slice.
    Texels slice{};
    std::ptrdiff_t slice_step = 0;
    /// How the slices lie along z, which is its first axis.
    Stretch stack{};
    MapUse use = MapUse::density;
    /// Level k, from 1 on, bounds cubes of 2^k voxels an axis.
    std::array<const ValueRange*, max_levels + 1> levels{};

    [[nodiscard]] DARTFIELD_RULE bool exist() const { return slice.first != nullptr; }

    [[nodiscard]] DARTFIELD_RULE int count(int axis, int level = 0) const {
        return (((axis == 2 ? stack.size[0] : slice.stretch.size[axis]) - 1) >> level) + 1;
    }

    /// A mask's is 0 or 1, and one that is not allowed is -1.
    [[nodiscard]] DARTFIELD_RULE double value(At at) const {
        Texels own = slice;
        own.first += at[2] * slice_step;
        const double stored = own.at(at[0], at[1]);
        if (!is_allowed(use, stored)) return -1;
        return use == MapUse::mask && stored != 0 ? 1 : stored;
    }

    /// The voxel that holds a place, or else the nearest.
    [[nodiscard]] DARTFIELD_RULE At voxel(Vector place) const {
        return {slice.stretch.texel(0, place[0]), slice.stretch.texel(1, place[1]),
                stack.texel(0, place[2])};
    }

    /// Over a level's entries from `first` to `last`.
    [[nodiscard]] DARTFIELD_RULE ValueRange range_of(int level, At first, At last) const {
        ValueRange range;
        for (int z = first[2]; z <= last[2]; ++z) {
            for (int y = first[1]; y <= last[1]; ++y) {
                const std::size_t row =
                    (static_cast<std::size_t>(z) * count(1, level) + y) * count(0, level);
                for (int x = first[0]; x <= last[0]; ++x) {
                    const double own = level == 0 ? value({x, y, z}) : 0;
                    range = range + (level == 0 ? ValueRange{own, own} : levels[level][row + x]);
                }
            }
        }
        return range;
    }

    /// Bounds that hold over a block, from at most four entries an axis.
    [[nodiscard]] DARTFIELD_LONG_RULE ValueRange range_in(const Block& block) const {
        At first = voxel(block.low);
        At last = voxel(block.high);
        int level = 0;
        for (; std::max({last[0] - first[0], last[1] - first[1], last[2] - first[2]}) > 3;
             ++level) {
            first = {first[0] / 2, first[1] / 2, first[2] / 2};
            last = {last[0] / 2, last[1] / 2, last[2] / 2};
        }
        return range_of(level, first, last);
    }
};

struct VoxelStorage {
    Array<std::byte> texels;
    Array<ValueRange> levels;
    Voxels view;
    double most = 0;
    /// Over the voxels, as a share of `most`.
    double mean = 1;
};

template <typename Executor>
ValueRange add_levels(Executor& executor, VoxelStorage& storage) {
    Voxels& voxels = storage.view;
    const auto entries = [&](int level) {
        return std::size_t{1} * voxels.count(0, level) * voxels.count(1, level) *
               voxels.count(2, level);
    };
    int top = 1;
    std::size_t total = entries(1);
    while (entries(top) > 1) total += entries(++top);
    storage.levels = {executor, total};
    ValueRange* next = storage.levels.data();
    for (int level = 1; level <= top; next += entries(level++)) {
        voxels.levels[level] = next;
        const int width = voxels.count(0, level);
        const int height = voxels.count(1, level);
        for_each_place(
            executor, width, height * voxels.count(2, level),
            [=] DARTFIELD_KERNEL(int x, int row) {
                const Voxels::At first{2 * x, 2 * (row % height), 2 * (row / height)};
                const auto last = [&](int axis) {
                    return std::min(first[axis] + 1, voxels.count(axis, level - 1) - 1);
                };
                next[static_cast<std::size_t>(row) * width + x] =
                    voxels.range_of(level - 1, first, {last(0), last(1), last(2)});
            },
            8);
    }
    return fetch(executor, voxels.levels[top]);
}

/// Stretches a map over a box. Throws `InvalidRequest` for a bad layout or value.
template <typename Executor>
VoxelStorage load_voxels(Executor& executor, const Map& given, MapUse use, const Box3& box) {
    VoxelStorage storage;
    const Map map = executor.import(given, storage.texels);
    check_volume_layout(map, use);
    const Box2 floor{{box.low[0], box.low[1]}, {box.high[0], box.high[1]}};
    const Texels lowest = layer_of(map, 0, floor);
    storage.view = {lowest, layer_of(map, 1, floor).first - lowest.first,
                    Stretch::over({{box.low[2], 0}, {box.high[2], 1}}, map.layers, 1), use};
    const ValueRange whole = add_levels(executor, storage);
    for (int layer = 0; whole.least < 0; ++layer)
        static_cast<void>(check_values(executor, map, use, layer));
    storage.most = whole.most;
    if (whole.most == 0) return storage;

    const Runs runs{map.width, map.height * map.layers, Executor::run_length};
    const auto steps = executor.template sum<std::uint64_t>(
        runs.size(),
        [=, voxels = storage.view, height = map.height] DARTFIELD_KERNEL(Index index) {
            const Runs::Run run = runs[index];
            std::uint64_t sum = 0;
            for (int x = run.begin; x < run.end; ++x)
                sum += in_steps(voxels.value({x, run.y % height, run.y / height}) / whole.most / 4);
            return sum;
        },
        runs.weight());
    storage.mean =
        std::min(4 * static_cast<double>(steps) * intensity_step / runs.width / runs.height, 1.0);
    return storage;
}

}  // namespace dartfield::detail::space
