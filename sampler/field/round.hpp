// What the steps of a round of a field share. Each step takes one leaf that still has room.
//
// A leaf is a cell in the sense of pattern/darts.hpp, and its pixels throw the same darts. A dart
// then counts only with the chance that makes the rate everywhere go as one over the local radius
// squared. Otherwise large disks would arrive too early, and eat into the places with small ones.
#pragma once

#include <array>
#include <cstdint>

#include "sampler/field/grow_tree.hpp"
#include "sampler/field/nearby.hpp"
#include "sampler/parallel/fates.hpp"
#include "sampler/tiles/records.hpp"

namespace dartfield::detail {

enum class LeafStep : std::uint8_t { refine, list, find_rivals, keep_winners };

/// A leaf with pixels in the empty list.
struct OpenLeaf {
    Index leaf;
    Range<Index> pixels;
};

/// The empty list, leaf by leaf. A pixel is the offset of its low corner.
struct EmptyList {
    OpenLeaf* leaves;
    Offset* pixels;
};

/// What a pixel of the last round leaves to this one: a bit for each child that is still open, and
/// above those four bits for each number of dart, set if that dart of the child has room.
using Verdict = std::uint64_t;

/// What a leaf adds to each list. Scanned, it is where the leaf's share starts.
struct Yield {
    Index leaves = 0;
    Index pixels = 0;
    Index darts = 0;

    DARTFIELD_RULE friend Yield operator+(const Yield& a, const Yield& b) {
        return {a.leaves + b.leaves, a.pixels + b.pixels, a.darts + b.darts};
    }
};

/// The earlier darts that one conflicts with. If it has more, its leaf finds them again.
struct alignas(32) Rivals {
    static constexpr Index room = 6;

    std::uint16_t count;
    bool has_more;
    Index leaf;
    std::array<Index, room> darts;
};

/// A view, for kernels to copy.
struct FieldRound {
    Tree tree;
    Field field;
    Region region;
    std::uint64_t seed;
    Round round;

    Sites points;
    /// If set, it takes the round and rank of each point.
    Index* arrivals;

    EmptyList parents{};
    Verdict* verdicts = nullptr;
    Yield* yields = nullptr;
    EmptyList children{};

    Sites darts{};
    /// The leading bits of each dart's rank. Ties go by place in the list.
    Index* ranks = nullptr;
    Rivals* rivals = nullptr;
    Fate* fates = nullptr;
};

DARTFIELD_RULE std::uint64_t key_of_leaf(std::uint64_t seed, const Node& leaf) {
    return mix(line_key(seed, 0, leaf.corner[0]) +
               (std::uint64_t{leaf.corner[1]} << 8 | leaf.level) * golden_step);
}

/// As many as a signed comparison can take.
DARTFIELD_RULE Index leading_bits(Rank rank) {
    return static_cast<Index>(rank >> (rank_bits - 31));
}

/// The window that holds some squares of `side` sites.
DARTFIELD_RULE Window window_around(const Offset* corners, Range<Index> range, int side,
                                    Span2 pitch) {
    std::array<int, 2> low{sites_per_cell, sites_per_cell};
    std::array<int, 2> high{0, 0};
    for (Index index = range.begin; index < range.end; ++index) {
        const Offset corner = corners[index];
        low = {std::min(low[0], offset_x(corner)), std::min(low[1], offset_y(corner))};
        high = {std::max(high[0], offset_x(corner)), std::max(high[1], offset_y(corner))};
    }
    const auto half = [&](int sites, int axis) {
        return 0.5F * static_cast<float>(sites) * pitch[axis];
    };
    // A site wider on each side, for the rounding.
    return {{half(low[0] + high[0] + side, 0), half(low[1] + high[1] + side, 1)},
            {half(high[0] - low[0] + side + 2, 0), half(high[1] - low[1] + side + 2, 1)}};
}

DARTFIELD_RULE Offset child_corner(Offset parent, int number, int side) {
    return Pixel::make(0, parent).child(number, side).offset();
}

/// The radius at a site, kept within the leaf's bounds whatever the rounding.
DARTFIELD_RULE float size_at(const Field& field, const Node& leaf, Point2<double> place) {
    const float size = field.at(place);
    return size == no_size ? size : std::min(std::max(size, leaf.sizes.least), leaf.sizes.most);
}

}  // namespace dartfield::detail
