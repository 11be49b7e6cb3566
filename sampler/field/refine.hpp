// The first step of a round of a field: it splits a leaf's pixels, throws the darts of the children
// that are not covered, and notes which of those have room.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sampler/field/round.hpp"

namespace dartfield::detail {

/// Pixels are split sixteen at a time, so that a word has a bit for each child, and their darts
/// wait in a queue. Every stage is then one flat loop, which keeps lanes full and branches few.
template <typename Lanes>
class Refiner {
public:
    static constexpr int batch = 16;

    struct Queue {
        static constexpr int room = 32;
        template <typename Value>
        using Column = std::array<Value, room + 4 * batch + Lanes::count>;

        Column<Offset> sites;
        /// Each dart's parent, times 64, and its bit in that one's verdict.
        Column<std::uint32_t> owners;
        Column<float> lots;
    };

    DARTFIELD_RULE Refiner(const FieldRound& state, const Node& leaf,
                           const Surroundings<Lanes>& disks, Queue& queue)
        : state_(state),
          grid_(state.tree.grid),
          leaf_(leaf),
          disks_(disks),
          queue_(queue),
          key_(key_of_leaf(state.seed, leaf)),
          pitch_(grid_.pitch(leaf)),
          side_(state.round.pixel_side()),
          root_side_(std::max(pitch_[0], pitch_[1]) * (sites_per_cell >> first_field_round)) {}

    DARTFIELD_RULE Yield refine(Range<Index> parents) {
        parents_ = state_.parents.pixels + parents.begin;
        verdicts_ = state_.verdicts + parents.begin;
        for (Index first = 0; first < parents.size(); first += batch) {
            const auto count = static_cast<int>(std::min(parents.size() - first, Index{batch}));
            const std::uint64_t open = open_children(parents_ + first, count);
            for (int index = 0; index < count; ++index) {
                // Brings the parent's four bits together.
                verdicts_[first + index] =
                    (open >> index & 0x0001000100010001) * 0x1000200040008000 >> 60;
            }
            yield_.pixels += count_bits(open);
            throw_darts(first, open);
        }
        test_darts();
        yield_.leaves = yield_.pixels > 0;
        return yield_;
    }

private:
    using Floats = Lanes::Floats;
    using Ints = Lanes::Ints;

    /// Bit `16 * child + parent` is set if that child may have a free site.
    [[nodiscard]] DARTFIELD_RULE std::uint64_t open_children(const Offset* parents,
                                                             int count) const {
        // Where the leaf's own bound is good to a fraction of a pixel, the field is not read.
        const bool is_even =
            leaf_.sizes.most - leaf_.sizes.least < 0.5F * static_cast<float>(side_) * pitch_[0] &&
            state_.field.is_graded;
        std::uint64_t open = 0;
        for (int first = 0; first < count; first += Lanes::count) {
            Floats least = leaf_.sizes.least - Floats{};
            for (int lane = 0; !is_even && lane < std::min(count - first, int{Lanes::count});
                 ++lane) {
                Lanes::set(least, lane, least_size_in(parents[first + lane]));
            }
            const std::array<Ints, 4> closed = closed_children(Lanes::load(parents + first), least);
            DARTFIELD_UNROLL
            for (int child = 0; child < 4; ++child) {
                open |=
                    std::uint64_t{~Lanes::negatives(closed[child]) & Lanes::first(count - first)}
                    << (batch * child + first);
            }
        }
        for (std::uint64_t left = leaf_.fit == Fit::inside ? 0 : open; left != 0;
             left &= left - 1) {
            const int bit = lowest_bit(left);
            if (!meets_shape(child_corner(parents[bit % batch], bit / batch, side_), side_))
                open ^= std::uint64_t{1} << bit;
        }
        return open;
    }

    /// No site of a pixel of the last round has a smaller radius.
    [[nodiscard]] DARTFIELD_RULE float least_size_in(Offset parent) const {
        const Field& field = state_.field;
        if (!field.is_graded)
            return std::max(field.sizes_in(rect_of(parent, 2 * side_)).least, leaf_.sizes.least);
        // A bilinear field rises no faster than from its least to its most within one texel.
        const auto texels_per_site = static_cast<float>(grid_.finest[0] * field.stretch.scale[0] +
                                                        grid_.finest[1] * field.stretch.scale[1]) *
                                     leaf_.pitch;
        const float fall_per_site =
            std::min(max_slope * (pitch_[0] + pitch_[1]),
                     (leaf_.sizes.most - leaf_.sizes.least) * texels_per_site);
        // It is read at delivered coordinates, which may stray from the pixel.
        const float fall =
            1.001F * fall_per_site * static_cast<float>(side_) + 4 * max_slope * grid_.allowance;
        const float middle = field.at(grid_.place(leaf_, parent + make_offset(side_, side_)));
        return std::max((1 - 0x1p-18F) * middle - fall, leaf_.sizes.least);
    }

    /// Negative for each child that is beyond the leaf, or that one disk covers.
    [[nodiscard]] DARTFIELD_RULE std::array<Ints, 4> closed_children(Ints parents,
                                                                     Floats least) const {
        const std::array<Ints, 2> corner{parents & 0xffff, parents >> 16};
        const int last = leaf_.roots * (sites_per_cell >> first_field_round) - 1;
        const Ints has_no_size = Lanes::bits_of(2 * max_size - least);
        std::array<Ints, 4> closed{};
        DARTFIELD_UNROLL
        for (int child = 0; child < 4; ++child) {
            closed[child] = (last - child % 2 * side_ - corner[0]) |
                            (last - child / 2 * side_ - corner[1]) | has_no_size;
        }

        // A disk must reach the child's furthest corner, with a little to spare for rounding.
        const Span2 half{0.5F * static_cast<float>(side_) * pitch_[0],
                         0.5F * static_cast<float>(side_) * pitch_[1]};
        const auto middle = [&](int axis, float halves) {
            return Lanes::to_floats(corner[axis]) * pitch_[axis] + halves * half[axis];
        };
        const std::array<Floats, 4> middles{middle(0, 1), middle(0, 3), middle(1, 1), middle(1, 3)};
        const Floats own_half = (1 - 0x1p-17F) * grid_.half_radius(least);
        disks_.visit([&](float x, float y, float half_radius, float weight) {
            const auto furthest = [&](int index) {
                return Lanes::magnitude(middles[index] - (index < 2 ? x : y)) + half[index / 2];
            };
            const Floats reach = (1 - 0x1p-17F) * half_radius + weight * own_half;
            DARTFIELD_UNROLL
            for (int child = 0; child < 4; ++child) {
                closed[child] |=
                    Lanes::bits_of(clearance(furthest(child % 2), furthest(2 + child / 2), reach));
            }
            return false;
        });
        return closed;
    }

    /// Every child's first dart, then the second of those that have one, and so on.
    DARTFIELD_RULE void throw_darts(Index first_parent, std::uint64_t throwers) {
        const auto key_of = [&](int bit, Offset& corner) {
            corner = child_corner(parents_[first_parent + bit % batch], bit / batch, side_);
            return state_.round.pixel_key(key_, corner);
        };
        for (int number = 0; throwers != 0 && number < max_darts; ++number) {
            const Throw nth = state_.round.nth_throw(number);
            const Throw next = state_.round.nth_throw(std::min(number + 1, max_darts - 1));
            std::uint64_t more = 0;
            int size = queued_;
            for (; throwers != 0; throwers &= throwers - 1) {
                const int bit = lowest_bit(throwers);
                Offset corner = 0;
                const std::uint64_t key = key_of(bit, corner);
                queue_.sites[size] = offset_of(nth.dart(key, corner));
                queue_.owners[size] =
                    (first_parent + bit % batch) * 64 + 4 * (number + 1) + bit / batch;
                queue_.lots[size] = nth.is_certain ? 0 : nth.lot(key);
                size += nth.is_made(key);
                more |= std::uint64_t{next.is_made(key)} << bit;
            }
            throwers = more;
            queued_ = size;
            if (size > Queue::room) test_darts();
        }
    }

    /// Empties the queue into the verdicts.
    DARTFIELD_RULE void test_darts() {
        // The leaf's least radius rules out most darts, without a look at the field.
        keep_free([&](int /*first*/) { return leaf_.sizes.least - Floats{}; });
        if (leaf_.sizes.most > leaf_.sizes.least || !state_.field.is_graded) {
            keep_free([&](int first) {
                Floats sizes = leaf_.sizes.least - Floats{};
                for (int lane = 0; lane < std::min(queued_ - first, int{Lanes::count}); ++lane) {
                    Lanes::set(sizes, lane,
                               size_at(state_.field, leaf_,
                                       grid_.place(leaf_, queue_.sites[first + lane])));
                }
                return sizes;
            });
        }
        for (int index = 0; index < queued_; ++index) {
            if (leaf_.fit != Fit::inside && !meets_shape(queue_.sites[index], 1)) continue;
            verdicts_[queue_.owners[index] / 64] |= Verdict{1} << queue_.owners[index] % 64;
            ++yield_.darts;
        }
        queued_ = 0;
    }

    /// Keeps the darts that win their lot and have room, at the sizes that `sizes_of(first)` gives.
    template <typename SizesOf>
    DARTFIELD_RULE void keep_free(SizesOf sizes_of) {
        int kept = 0;
        for (int first = 0; first < queued_; first += Lanes::count) {
            const Ints sites = Lanes::load(&queue_.sites[first]);
            const Ints owners = Lanes::load(&queue_.owners[first]);
            const Floats lots = Lanes::load(&queue_.lots[first]);
            const Floats sizes = sizes_of(first);
            const Floats x = Lanes::to_floats(sites & 0xffff) * pitch_[0];
            const Floats y = Lanes::to_floats(sites >> 16) * pitch_[1];
            const Floats own_half = grid_.half_radius(sizes);
            const unsigned real = Lanes::first(queued_ - first);
            Ints lost = ~Lanes::bits_of(lots * sizes * sizes - root_side_ * root_side_) |
                        Lanes::bits_of(2 * max_size - sizes);
            disks_.visit([&](float other_x, float other_y, float half_radius, float weight) {
                lost |= Lanes::bits_of(
                    clearance(other_x - x, other_y - y, half_radius + weight * own_half));
                return (~Lanes::negatives(lost) & real) == 0;
            });
            const unsigned free = ~Lanes::negatives(lost) & real;
            Lanes::pack(&queue_.sites[kept], sites, free);
            Lanes::pack(&queue_.owners[kept], owners, free);
            Lanes::pack(&queue_.lots[kept], lots, free);
            kept += count_bits(free);
        }
        queued_ = kept;
    }

    [[nodiscard]] DARTFIELD_RULE Rect rect_of(Offset corner, int side) const {
        return {grid_.place(leaf_, corner),
                grid_.place(leaf_, corner + make_offset(side - 1, side - 1))};
    }

    [[nodiscard]] DARTFIELD_RULE bool meets_shape(Offset corner, int side) const {
        const Rect rect = rect_of(corner, side);
        return rect.meets(grid_.box) &&
               Lanes::fit_shape(state_.region, rect.within(grid_.box)) != Fit::outside;
    }

    const FieldRound& state_;
    const TreeGrid& grid_;
    const Node& leaf_;
    const Surroundings<Lanes>& disks_;
    Queue& queue_;
    std::uint64_t key_;
    Span2 pitch_;
    /// Of this round's pixels, in sites.
    int side_;
    /// Of the leaf's first pixels, in least radii.
    float root_side_;

    const Offset* parents_ = nullptr;
    Verdict* verdicts_ = nullptr;
    int queued_ = 0;
    Yield yield_;
};

template <typename Lanes>
DARTFIELD_RULE void refine_leaf(const FieldRound& state, Index number) {
    const OpenLeaf open = state.parents.leaves[number];
    const Node leaf = state.tree.nodes[open.leaf];
    const Window window = window_around(state.parents.pixels, open.pixels,
                                        2 * state.round.pixel_side(), state.tree.grid.pitch(leaf));
    typename Surroundings<Lanes>::List list;
    const Surroundings<Lanes> disks(state.tree, state.points, state.region.obstacles, open.leaf,
                                    window, state.round.index() > first_field_round, list);
    typename Refiner<Lanes>::Queue queue;
    state.yields[number] = Refiner<Lanes>(state, leaf, disks, queue).refine(open.pixels);
}

}  // namespace dartfield::detail
