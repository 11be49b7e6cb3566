// Splits a leaf's pixels, throws the darts of the children that are not covered, and notes which of
// those have room. Children and darts wait in queues, so that each stage fills its vectors.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "sampler/cpu/leaf_disks.hpp"
#include "sampler/cpu/sieve.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {

[[gnu::noinline, gnu::flatten]] inline bool meets_shape(const FieldRound& state,
                                                        const LeafFrame& frame, Offset corner,
                                                        int side) {
    return Leaf(state, frame).meets_shape(corner, side);
}

class LeafRefiner {
public:
    LeafRefiner(const FieldRound& state, OpenLeaf open)
        : state_(state),
          frame_(LeafFrame::of(state, open.leaf)),
          leaf_(state, frame_),
          parents_(state.parents.pixels + open.pixels.begin),
          verdicts_(state.verdicts + open.pixels.begin),
          parent_count_(static_cast<int>(open.pixels.size())),
          disks_(state, frame_,
                 leaf_.window_of(SiteBounds::of(state.parents.pixels, open.pixels))) {}

    Yield refine() {
        for (int first = 0; first < parent_count_; first += lanes) {
            split(first, std::min(parent_count_ - first, int{lanes}));
            if (children_.size > queue_room) throw_darts();
        }
        throw_darts();
        test_darts();
        yield_.leaves = yield_.pixels > 0;
        return yield_;
    }

private:
    using Lanes = VectorLanes;
    static constexpr int queue_room = 128;

    struct Queue {
        template <typename Value>
        using Column = std::array<Value, queue_room + 5 * lanes>;

        /// A pixel's corner, or a dart's site.
        Column<Offset> offsets;
        /// Its parent, times 64, and its bit in that one's verdict.
        Column<std::uint32_t> owners;
        int size = 0;

        void append(Ints some_offsets, Ints some_owners, unsigned wanted) {
            Lanes::pack(&offsets[size], some_offsets, wanted);
            Lanes::pack(&owners[size], some_owners, wanted);
            size += count_bits(wanted);
        }
    };

    void split(int first, int count) {
        const Offset* const parents = parents_ + first;
        const int side = state_.round.pixel_side();
        const std::array<Ints, 4> closed = leaf_.closed_children<Lanes>(parents, count, disks_);
        std::uint64_t all_open = 0;
        DARTFIELD_UNROLL
        for (int child = 0; child < 4; ++child) {
            const Offset step = child_corner(0, child, side);
            unsigned open = ~Lanes::negatives(closed[child]) & Lanes::first(count);
            for (unsigned left = leaf_.is_inside() ? 0 : open; left != 0; left &= left - 1) {
                if (!meets_shape(state_, frame_, parents[lowest_bit(left)] | step, side))
                    open ^= 1U << lowest_bit(left);
            }
            children_.append(Lanes::load(parents) | static_cast<int>(step),
                             64 * Lanes::counting_from(first) + child, open);
            all_open |= std::uint64_t{open} << 16 * child;
        }
        yield_.pixels += count_bits(all_open);
        for (int lane = 0; lane < count; ++lane) {
            // Brings the parent's four bits together.
            verdicts_[first + lane] =
                (all_open >> lane & 0x0001000100010001) * 0x1000200040008000 >> 60;
        }
    }

    /// Every child's first dart, then the second of those that have one, and so on.
    void throw_darts() {
        for (int number = 0; children_.size > 0 && number < max_darts; ++number) {
            const Throw nth = state_.round.nth_throw(number);
            const Throw next = state_.round.nth_throw(std::min(number + 1, max_darts - 1));
            const int count = std::exchange(children_.size, 0);
            for (int first = 0; first < count; first += lanes) {
                const Ints corners = Lanes::load(&children_.offsets[first]);
                const Ints owners = Lanes::load(&children_.owners[first]);
                alignas(64) std::array<std::uint32_t, lanes> sites;
                alignas(64) std::array<std::uint32_t, lanes> made;
                alignas(64) std::array<float, lanes> lots;
                for_each_lane(lanes, [&, offsets = &children_.offsets[first]](int lane) {
                    const std::uint64_t key = leaf_.pixel_key(offsets[lane]);
                    sites[lane] = offset_of(nth.dart(key, offsets[lane]));
                    lots[lane] = nth.lot(key);
                    made[lane] = std::uint32_t{nth.is_made(key)} << 31 |
                                 std::uint32_t{next.is_made(key)} << 30;
                });
                const unsigned real = Lanes::first(count - first);
                const Ints lost = leaf_.lost_lots<Lanes>(Lanes::load(lots.data()),
                                                         frame_.node.sizes.least - Floats{});
                const unsigned thrown = Lanes::negatives(Lanes::load(made.data()) & ~lost) & real;
                Lanes::pack(&lots_[darts_.size], Lanes::load(lots.data()), thrown);
                darts_.append(Lanes::load(sites.data()), owners + 4 * (number + 1), thrown);
                children_.append(corners, owners,
                                 Lanes::negatives(Lanes::load(made.data()) << 1) & real);
                if (darts_.size > queue_room) test_darts();
            }
        }
        children_.size = 0;
    }

    /// Empties the darts' queue into the verdicts.
    void test_darts() {
        for (int first = 0; first < darts_.size; first += lanes) {
            const Offset* const sites = &darts_.offsets[first];
            const int count = std::min(darts_.size - first, int{lanes});
            unsigned free =
                leaf_.free_darts<Lanes>(sites, count, Lanes::load(&lots_[first]), disks_);
            for (; free != 0; free &= free - 1) {
                const int dart = first + lowest_bit(free);
                if (!leaf_.is_inside() && !meets_shape(state_, frame_, darts_.offsets[dart], 1))
                    continue;
                verdicts_[darts_.owners[dart] / 64] |= Verdict{1} << darts_.owners[dart] % 64;
                ++yield_.darts;
            }
        }
        darts_.size = 0;
    }

    const FieldRound& state_;
    LeafFrame frame_;
    Leaf leaf_;
    const Offset* parents_;
    Verdict* verdicts_;
    int parent_count_;
    Yield yield_;
    LeafDisks disks_;
    Queue children_;
    Queue darts_;
    Queue::Column<float> lots_;
};

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
