// The first two steps of a round of a field. One splits a leaf's pixels, throws the darts of the
// children that are not covered, and counts those that have room. The next writes both lists.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sampler/field/round.hpp"

namespace dartfield::detail {

/// Sixteen pixels are split at a time, so that a word has a bit for each child. Every stage is then
/// one flat loop over a word's bits, which keeps a CPU's branches few and a warp's lanes together.
template <typename Lanes>
class Refiner {
public:
    using Points = Nearby<Lanes, PointsOf>;

    DARTFIELD_RULE Refiner(const FieldRound& state, const Node& leaf, const Points& points)
        : state_(state),
          grid_(state.tree.grid),
          leaf_(leaf),
          points_(points),
          key_(key_of_leaf(state.seed, leaf)),
          pitch_(grid_.pitch(leaf)),
          side_(state.round.pixel_side()),
          root_side_(std::max(pitch_[0], pitch_[1]) * (sites_per_cell >> first_field_round)) {
        // A bilinear field rises no faster than from its least to its most within one texel.
        const Stretch& texels = state.field.stretch;
        const double texels_per_site =
            leaf.pitch * (grid_.finest[0] * texels.scale[0] + grid_.finest[1] * texels.scale[1]);
        const float fall_per_site =
            std::min(max_slope * (pitch_[0] + pitch_[1]),
                     (leaf.sizes.most - leaf.sizes.least) * static_cast<float>(texels_per_site));
        fall_ = 1.001F * fall_per_site * static_cast<float>(side_);
    }

    /// Writes a verdict for each parent, and returns what they yield.
    DARTFIELD_RULE Yield refine(const Offset* parents, int count, Verdict* verdicts) const {
        std::uint64_t open = 0;
        for (int index = 0; index < count; ++index) {
            verdicts[index] = open_children(parents[index]);
            open |= verdicts[index] << 4 * index;
        }
        Yield yield{.pixels = static_cast<Index>(count_bits(open))};
        const auto corner_of = [&](int bit) {
            return child_corner(parents[bit / 4], bit % 4, side_);
        };
        const auto key_of = [&](int bit) { return state_.round.pixel_key(key_, corner_of(bit)); };

        const Throw first = state_.round.nth_throw(0);
        std::uint64_t throwers =
            those_of(open, [&](int bit) { return first.is_made(key_of(bit)); });
        for (int number = 0; throwers != 0; ++number) {
            const Throw nth = state_.round.nth_throw(number);
            const Throw next = state_.round.nth_throw(std::min(number + 1, max_darts - 1));
            const auto site_of = [&](int bit) {
                return offset_of(nth.dart(key_of(bit), corner_of(bit)));
            };
            const auto lot_of = [&](int bit) { return nth.is_certain ? 0 : nth.lot(key_of(bit)); };

            // The leaf's least radius rules out most darts, without a look at the field.
            std::uint64_t more = 0;
            std::uint64_t darts = those_of(throwers, [&](int bit) {
                more |= std::uint64_t{next.is_made(key_of(bit))} << bit;
                const bool counts = wins_lot(lot_of(bit), leaf_.sizes.least);
                return counts & has_room(site_of(bit), leaf_.sizes.least);
            });
            darts = those_of(darts, [&](int bit) { return is_sound(site_of(bit), lot_of(bit)); });

            yield.darts += count_bits(darts);
            for (; darts != 0; darts &= darts - 1) {
                const int bit = lowest_bit(darts);
                verdicts[bit / 4] |= Verdict{16} << (4 * number + bit % 4);
            }
            throwers = number + 1 < max_darts ? more : 0;
        }
        return yield;
    }

private:
    using Floats = Lanes::Floats;

    template <typename Test>
    DARTFIELD_RULE static std::uint64_t those_of(std::uint64_t bits, Test passes) {
        std::uint64_t passed = 0;
        for (; bits != 0; bits &= bits - 1) {
            const int bit = lowest_bit(bits);
            passed |= static_cast<std::uint64_t>(passes(bit)) << bit;
        }
        return passed;
    }

    [[nodiscard]] DARTFIELD_RULE bool wins_lot(float lot, float size) const {
        return lot * size * size < root_side_ * root_side_;
    }

    [[nodiscard]] DARTFIELD_RULE bool has_room(Offset site, float size) const {
        const Span2 place = in_frame(site, pitch_);
        const float half = grid_.half_radius(size);
        unsigned conflicts = 0;
        points_.visit([&](const Points::Some& some) {
            return (conflicts |= some.conflicts(place, half)) != 0;
        });
        return conflicts == 0;
    }

    /// The whole test of a dart.
    [[nodiscard]] DARTFIELD_RULE bool is_sound(Offset site, float lot) const {
        const Point2<double> place = grid_.place(leaf_, site);
        const float size = size_at(state_.field, leaf_, place);
        const bool counts = wins_lot(lot, size);  // Never, where there is no size.
        const bool is_free = counts & has_room(site, size);
        if (leaf_.fit == Fit::inside || !is_free) return is_free;
        return meets_region(Rect::at(place), {size, size});
    }

    [[nodiscard]] DARTFIELD_RULE Rect rect_of(Offset corner, int side) const {
        return {grid_.place(leaf_, corner),
                grid_.place(leaf_, corner + make_offset(side - 1, side - 1))};
    }

    [[nodiscard]] DARTFIELD_RULE bool meets_region(const Rect& rect, Sizes sizes) const {
        return rect.meets(grid_.box) &&
               Lanes::fit(state_.region, rect.within(grid_.box), sizes) != Fit::outside;
    }

    /// No site of a pixel of the last round has a smaller radius.
    [[nodiscard]] DARTFIELD_RULE float least_size_in(Offset parent) const {
        const Field& field = state_.field;
        const float least = field.is_graded
                                ? (1 - 0x1p-18F) * field.at(grid_.place(
                                                       leaf_, parent + make_offset(side_, side_))) -
                                      fall_ - leaf_rounding()
                                : field.sizes_in(rect_of(parent, 2 * side_)).least;
        return std::max(least, leaf_.sizes.least);
    }

    /// The field is read at delivered coordinates, which may stray from the pixel.
    [[nodiscard]] DARTFIELD_RULE float leaf_rounding() const {
        return 4 * max_slope * grid_.allowance;
    }

    /// A bit for each child that may have a free site.
    [[nodiscard]] DARTFIELD_RULE unsigned open_children(Offset parent) const {
        const float least = least_size_in(parent);
        if (least == no_size) return 0;
        const Span2 low = in_frame(parent, pitch_);
        const Span2 half{0.5F * static_cast<float>(side_) * pitch_[0],
                         0.5F * static_cast<float>(side_) * pitch_[1]};
        const float own_half = grid_.half_radius(least);

        // A point covers a child if it reaches the child's furthest corner, with a little to spare.
        std::array<unsigned, 4> covers{};
        points_.visit([&](Points::Some some) {
            const auto furthest = [&](Floats points, int axis, float halves) {
                return Lanes::magnitude(points - (low[axis] + halves * half[axis])) + half[axis];
            };
            const std::array<Floats, 2> across{furthest(some.x, 0, 1), furthest(some.x, 0, 3)};
            const std::array<Floats, 2> up{furthest(some.y, 1, 1), furthest(some.y, 1, 3)};
            some.half_radius *= 1 - 0x1p-16F;
            DARTFIELD_UNROLL
            for (int child = 0; child < 4; ++child)
                covers[child] |= some.within(across[child % 2], up[child / 2], own_half);
            return false;
        });

        const int end = leaf_.roots * (sites_per_cell >> first_field_round);
        unsigned open = 0;
        DARTFIELD_UNROLL
        for (int child = 0; child < 4; ++child) {
            const Offset corner = child_corner(parent, child, side_);
            open |= static_cast<unsigned>((covers[child] == 0) & (offset_x(corner) < end) &
                                          (offset_y(corner) < end))
                    << child;
        }
        if (leaf_.fit == Fit::inside) return open;
        return static_cast<unsigned>(those_of(open, [&](int child) {
            return meets_region(rect_of(child_corner(parent, child, side_), side_), {least, least});
        }));
    }

    const FieldRound& state_;
    const TreeGrid& grid_;
    const Node& leaf_;
    const Points& points_;
    std::uint64_t key_;
    Span2 pitch_;
    /// Of this round's pixels, in sites.
    int side_;
    /// Of the leaf's first pixels, in least radii.
    float root_side_;
    /// How far a graded field can fall from a parent's centre to its corner.
    float fall_;
};

template <typename Lanes>
DARTFIELD_RULE void refine_leaf(const FieldRound& state, Index number) {
    const OpenLeaf open = state.parents.leaves[number];
    const Node leaf = state.tree.nodes[open.leaf];
    const Window window = window_around(state.parents.pixels, open.pixels,
                                        2 * state.round.pixel_side(), state.tree.grid.pitch(leaf));
    typename Refiner<Lanes>::Points points(state.tree, open.leaf, state.points, window);
    typename Refiner<Lanes>::Points::List list;
    if (state.round.index() > first_field_round) points.gather(list);

    const Refiner<Lanes> refiner(state, leaf, points);
    Yield yield;
    for (Index first = open.pixels.begin; first < open.pixels.end; first += 16) {
        const auto count = static_cast<int>(std::min<Index>(open.pixels.end - first, 16));
        yield = yield + refiner.refine(state.parents.pixels + first, count, state.verdicts + first);
    }
    yield.leaves = yield.pixels > 0;
    state.yields[number] = yield;
}

/// Writes what `refine_leaf` counted, once the yields have been scanned.
DARTFIELD_RULE void list_leaf(const FieldRound& state, Index number) {
    const OpenLeaf open = state.parents.leaves[number];
    const Node leaf = state.tree.nodes[open.leaf];
    const Yield start = state.yields[number];
    const std::uint64_t leaf_key = key_of_leaf(state.seed, leaf);
    const int side = state.round.pixel_side();
    Yield next = start;
    for (Index parent = open.pixels.begin; parent < open.pixels.end; ++parent) {
        const Offset corner = state.parents.pixels[parent];
        const Verdict verdict = state.verdicts[parent];
        for (Verdict bits = verdict & 15; bits != 0; bits &= bits - 1) {
            state.children.pixels[next.pixels++] = child_corner(corner, lowest_bit(bits), side);
        }
        for (Verdict bits = verdict >> 4; bits != 0; bits &= bits - 1) {
            const int bit = lowest_bit(bits);
            const Offset pixel = child_corner(corner, bit % 4, side);
            const Rank rank =
                state.round.nth_throw(bit / 4).dart(state.round.pixel_key(leaf_key, pixel), pixel);
            const float size =
                size_at(state.field, leaf, state.tree.grid.place(leaf, offset_of(rank)));
            state.darts.offsets[next.darts] = offset_of(rank);
            state.darts.half_radii[next.darts] = state.tree.grid.half_radius(size);
            state.ranks[next.darts++] = static_cast<Index>(rank >> 16);
        }
    }
    state.tree.nodes[open.leaf].darts = {start.darts, next.darts};
    if (next.pixels > start.pixels)
        state.children.leaves[start.leaves] = {open.leaf, {start.pixels, next.pixels}};
}

}  // namespace dartfield::detail
