// One round of dart throwing in space, and the rules that both backends' schedules call.
//
// A source says what pixels are. It supplies:
//
//     children, has_sides, may_overlap
//     frame(bins, bin)                   what the pixels of a bin have in common
//     window(frame, pixels, turns, side) holds every dart of some pixels
//     shape(frame, pixel, side)          for the marker: `in_domain` has a bit for each child that
//                                        is, and `clearances<Lanes>(balls)` is negative for each
//                                        that is covered
//     root_key(frame, pixel)
//     pixel_key(root_key, round, pixel)  the hash that its darts are drawn from
//     site(nth, pixel_key, pixel)        that of one of them
//     counts(frame, lot, site)           whether it is in the domain, and its lot has won
//     ball(frame, site)
#pragma once

#include <array>
#include <cstdint>

#include "dartfield/space.hpp"
#include "sampler/parallel/fates.hpp"
#include "sampler/space/engine/bins.hpp"

namespace dartfield::detail::space {

/// A pixel's low corner, or a dart's site. The low word is an `Offset`, and the source decides
/// what the high one means.
using Pixel = std::uint64_t;

/// What a fixed point has for a site.
inline constexpr Pixel no_site = UINT64_MAX;

DARTFIELD_RULE constexpr Pixel child_of(Pixel parent, int number, int child_side) {
    const auto spread = static_cast<Pixel>(number & 1) | static_cast<Pixel>(number & 2) << 15 |
                        static_cast<Pixel>(number & 4) << 30;
    return parent + spread * static_cast<Pixel>(child_side);
}

/// One thread's share of a list.
struct Turns {
    Index first;
    Index end;
    Index step = 1;
};

/// A dart's place in its round's order of arrival.
DARTFIELD_RULE Index rank_of(const Throw& nth, std::uint64_t pixel_key, Pixel pixel) {
    return static_cast<Index>(nth.dart(pixel_key, static_cast<Offset>(pixel)) >> (rank_bits - 32));
}

/// The points, or a round's darts, bin by bin.
struct BallList {
    Span* spans;
    Ball* balls;
    Pixel* sites;
    /// A dart's rank. A point's leads with its round, so that it tells when the point arrived.
    Index* ranks;
};

/// A bin that has pixels on the empty list.
struct OpenBin {
    Index bin;
    Index first_pixel;
    Index pixel_count;
};

struct EmptyList {
    OpenBin* bins;
    Pixel* pixels;
};

/// The lengths of what a round writes.
struct Totals {
    std::uint64_t bins;
    std::uint64_t pixels;
    std::uint64_t darts;
};

using Normal = Point3<float>;

/// On a two-sided surface, the normal of each root, which the high word of a pixel numbers.
struct Sides {
    const Normal* normals = nullptr;

    [[nodiscard]] DARTFIELD_RULE bool are_apart() const { return normals != nullptr; }
    [[nodiscard]] DARTFIELD_RULE Normal normal(Pixel pixel) const {
        return pixel == no_site ? Normal{} : normals[pixel >> 32];
    }

    /// Negative where they ignore each other.
    template <typename Floats>
    DARTFIELD_RULE static Floats agreement(Normal own, Floats x, Floats y, Floats z) {
        return (x * own[0] + y * own[1]) + (z * own[2] - static_cast<float>(opposite_cosine));
    }

    [[nodiscard]] DARTFIELD_RULE bool oppose(Pixel own, Pixel other) const {
        const Normal theirs = normal(other);
        return agreement(normal(own), theirs[0], theirs[1], theirs[2]) < 0;
    }
};

/// Both backends take this many open bins together.
inline constexpr int group_bins = 16;

/// A child's note has a bit for each of its darts that has room, and above them the number of its
/// bin in the group.
using Note = std::uint16_t;
inline constexpr Note note_darts = (1 << max_darts) - 1;
static_assert(group_bins << max_darts <= 1 << 16);

/// A view, for kernels to copy.
struct SpaceRound {
    Bins bins;
    Sides sides;
    Round round;
    /// The round's, by number.
    std::array<Throw, max_darts> throws{};
    /// Darts that arrive later are left for now.
    Index last_rank = UINT32_MAX;
    BallList points{};
    bool has_points{};

    EmptyList parents{};
    Index parent_bins{};
    /// For each parent, a bit for each child that is open.
    std::uint8_t* masks{};

    /// Groups reserve their shares of these lists in any order. If `used` ends up over `room`, the
    /// lists are spoilt, and the step must be taken again.
    Totals* used{};
    Totals room{};
    EmptyList children{};
    Note* notes{};
    BallList darts{};
    Index* dart_bins{};

    Rivals* rivals{};
    Fate* fates{};

    /// In round 0 the roots throw, so each is its own only child.
    [[nodiscard]] DARTFIELD_RULE int parent_side() const {
        return round.pixel_side() << (round.index() > 0 ? 1 : 0);
    }
};

/// Calls `action(ball, index)` for the balls of a list around one bin, until it returns true.
template <typename Action>
DARTFIELD_RULE void scan_balls(const Bins& bins, const BallList& list, Index bin, Action action) {
    const Neighbours neighbours(bins, bin);
    for (Index number = 0; number < neighbours.count(); ++number) {
        const Link link = neighbours[number];
        const Span span = list.spans[link.bin];
        for (Index index = span.begin; index < span.end(); ++index) {
            if (action(shifted(list.balls[index], link.shift), index)) return;
        }
    }
}

/// The points around a bin, read where they are. A schedule falls back on this when they are too
/// many to gather. Like a gathered list, it shows a pixel only the points that are on its side.
struct AllPoints {
    using Lanes = OneLane;

    const SpaceRound& state;
    Index bin;

    template <typename Action>
    DARTFIELD_RULE void each(Pixel pixel, Action action) const {
        scan_balls(state.bins, state.points, bin, [&](const Ball& ball, Index index) {
            if (!state.sides.are_apart() || !state.sides.oppose(pixel, state.points.sites[index]))
                action(ball);
            return false;
        });
    }
};

/// A bit for each child that is in the domain, and that no point covers.
template <typename Source, typename Nearby>
DARTFIELD_RULE unsigned open_children(const Source& source, const typename Source::Frame& frame,
                                      Pixel parent, int side, const Nearby& nearby) {
    using Lanes = Nearby::Lanes;
    const auto shape = source.shape(frame, parent, side);
    std::array<typename Lanes::Ints, Source::children> covered;
    DARTFIELD_UNROLL
    for (auto& lanes : covered) lanes = typename Lanes::Ints{};
    nearby.each(parent, [&](const Balls<typename Lanes::Floats>& balls) DARTFIELD_INLINED {
        const auto clearances = shape.template clearances<Lanes>(balls);
        DARTFIELD_UNROLL
        for (int child = 0; child < Source::children; ++child)
            covered[child] |= Lanes::bits_of(clearances[child]);
    });
    return shape.in_domain & ~Lanes::which_have_negatives(covered);
}

template <typename Nearby>
DARTFIELD_RULE bool has_room(const Ball& dart, Pixel site, const Nearby& nearby) {
    using Lanes = Nearby::Lanes;
    typename Lanes::Ints conflicts{};
    nearby.each(site, [&](const Balls<typename Lanes::Floats>& balls) DARTFIELD_INLINED {
        conflicts |= Lanes::bits_of(clearance(dart, balls));
    });
    return Lanes::negatives(conflicts) == 0;
}

/// Whether a pixel's dart takes part, if it has room.
template <typename Source>
DARTFIELD_RULE bool takes_part(const SpaceRound& state, const Source& source,
                               const typename Source::Frame& frame, const Throw& nth,
                               std::uint64_t pixel_key, Pixel pixel) {
    const bool is_due = rank_of(nth, pixel_key, pixel) <= state.last_rank;
    return source.counts(frame, nth.lot(pixel_key), Source::site(nth, pixel_key, pixel)) & is_due;
}

/// Writes one of a pixel's darts, by its number, at a place in the list.
template <typename Source>
DARTFIELD_RULE void list_dart(const SpaceRound& state, const Source& source,
                              const typename Source::Frame& frame, Index bin, Pixel pixel,
                              int number, Index place) {
    const Throw& nth = state.throws[number];
    const std::uint64_t key = Source::pixel_key(source.root_key(frame, pixel), state.round, pixel);
    const Pixel site = Source::site(nth, key, pixel);
    state.darts.balls[place] = source.ball(frame, site);
    state.darts.sites[place] = site;
    state.darts.ranks[place] = rank_of(nth, key, pixel);
    state.dart_bins[place] = bin;
}

/// The order of arrival. Where darts are listed only tells apart those that are the same point.
DARTFIELD_RULE bool is_earlier(const SpaceRound& state, Index first, Index second) {
    const BallList& darts = state.darts;
    if (darts.ranks[first] != darts.ranks[second]) [[likely]]
        return darts.ranks[first] < darts.ranks[second];
    if (first == second) return false;
    if (darts.sites[first] != darts.sites[second]) return darts.sites[first] < darts.sites[second];
    const Index* const bins = state.dart_bins;
    return bins[first] != bins[second] ? bins[first] < bins[second] : first < second;
}

/// For a dart whose ball overlaps that of `dart`.
DARTFIELD_RULE bool is_rival(const SpaceRound& state, Index dart, Index other) {
    const bool is_first = is_earlier(state, other, dart);
    if (!state.sides.are_apart()) return is_first;
    return is_first && !state.sides.oppose(state.darts.sites[dart], state.darts.sites[other]);
}

/// Calls `action(rival)` for each earlier dart that conflicts with one, until it returns true.
struct ScanRivals {
    const SpaceRound& state;

    template <typename Action>
    DARTFIELD_RULE void operator()(Index dart, Action action) const {
        const Ball own = state.darts.balls[dart];
        scan_balls(
            state.bins, state.darts, state.dart_bins[dart], [&](const Ball& ball, Index other) {
                return clearance(own, ball) < 0 && is_rival(state, dart, other) && action(other);
            });
    }
};

}  // namespace dartfield::detail::space
