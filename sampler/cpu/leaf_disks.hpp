// The disks around a leaf, gathered once into a list that stays in L1.
#pragma once

#include <array>

#include "sampler/cpu/vector_lanes.hpp"
#include "sampler/field/leaf.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {

struct DiskColumns {
    static constexpr int room = 512;
    /// A whole vector may be written at the end.
    template <typename Value>
    using Column = std::array<Value, room + lanes>;

    Column<float> xs;
    Column<float> ys;
    Column<float> half_radii;

    /// Returns the new size, which exceeds the room if they did not fit.
    int append(int size, const SomeSites<VectorLanes>& some) {
        VectorLanes::pack(&xs[size], some.x, some.real);
        VectorLanes::pack(&ys[size], some.y, some.real);
        VectorLanes::pack(&half_radii[size], some.half_radius, some.real);
        return size + count_bits(some.real);
    }
};

/// The `disks` of `Leaf`: the points so far, and then the region's obstacles.
class LeafDisks {
public:
    LeafDisks(const FieldRound& state, const LeafFrame& frame, const Window& window) {
        int size = 0;
        if (state.round.index() > first_field_round) {
            scan_neighbours<VectorLanes, PointsOf>(state.tree, state.points, frame.index, window,
                                                   [&](const SomeSites<VectorLanes>& some) {
                                                       size = list_.append(size, some);
                                                       return size > DiskColumns::room;
                                                   });
        }
        point_count_ = size;
        if (size <= DiskColumns::room) {
            scan_obstacles(state.region.obstacles, state.tree.grid, frame.node, window,
                           [&](const FramedDisk& disk) {
                               list_.xs[size] = disk.x;
                               list_.ys[size] = disk.y;
                               list_.half_radii[size] = disk.half_radius;
                               weights_[size] = disk.weight;
                               return ++size > DiskColumns::room;
                           });
        }
        size_ = size;
    }

    [[nodiscard]] bool is_whole() const { return size_ <= DiskColumns::room; }

    template <typename Action>
    void each(Action action) const {
        int index = 0;
        for (; index < point_count_; ++index)
            action({list_.xs[index], list_.ys[index], list_.half_radii[index]});
        for (; index < size_; ++index)
            action({list_.xs[index], list_.ys[index], list_.half_radii[index], weights_[index]});
    }

private:
    DiskColumns list_;
    DiskColumns::Column<float> weights_;
    int point_count_;
    int size_;
};

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
