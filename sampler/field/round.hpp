// What the steps of a round of a field share. Each backend schedules them in its own way, by the
// rules of leaf.hpp and rivals.hpp.
#pragma once

#include <array>
#include <cstdint>

#include "sampler/field/grow_tree.hpp"
#include "sampler/field/nearby.hpp"
#include "sampler/parallel/fates.hpp"
#include "sampler/tiles/records.hpp"

namespace dartfield::detail {

enum class LeafStep : std::uint8_t {
    refine,        ///< Gives each pixel of the last round a verdict, and each leaf a yield.
    list,          ///< Writes the children and the darts that the verdicts name.
    find_rivals,   ///< Notes the earlier darts that each one conflicts with.
    keep_winners,  ///< Decides the darts, and adds those that are kept to the points.
};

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

    Index dart_count = 0;
    Sites darts{};
    Index* dart_leaves = nullptr;
    /// The leading bits of each dart's rank. Ties go by place in the list.
    Index* ranks = nullptr;
    Rivals* rivals = nullptr;
    Fate* fates = nullptr;
};

DARTFIELD_RULE std::uint64_t key_of_leaf(std::uint64_t seed, const Node& leaf) {
    const std::uint64_t place =
        std::uint64_t{leaf.corner[1]} << 34 | std::uint64_t{leaf.corner[0]} << 5 | leaf.level;
    return mix(mix(mix(seed) + place * golden_step));
}

/// As many as a signed comparison can take.
DARTFIELD_RULE Index leading_bits(Rank rank) {
    return static_cast<Index>(rank >> (rank_bits - 31));
}

DARTFIELD_RULE Offset child_corner(Offset parent, int number, int side) {
    return Pixel::make(0, parent).child(number, side).offset();
}

}  // namespace dartfield::detail
