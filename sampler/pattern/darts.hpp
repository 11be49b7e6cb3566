// Which darts exist, and in what order they arrive. Every constant here is part of the pattern
// version.
//
// The plane is a grid of cells, and a cell is a grid of sites. In round k a cell is split into
// 2^k pixels an axis, and each pixel throws darts that depend only on the seed and on where and
// how large the pixel is. Pixels can therefore be visited in any order, by any thread, or not at
// all when they are known to be covered.
#pragma once

#include <array>
#include <cstdint>

#include "sampler/pattern/rule.hpp"

namespace dartfield::detail {

inline constexpr int site_bits = 15;
inline constexpr int sites_per_cell = 1 << site_bits;

/// A site within its cell: x in the low half of the word and y in the high half.
using Offset = std::uint32_t;

DARTFIELD_RULE constexpr Offset make_offset(int x, int y) {
    return static_cast<Offset>(x) | static_cast<Offset>(y) << 16;
}
DARTFIELD_RULE constexpr int offset_x(Offset offset) {
    return static_cast<int>(offset & 0xffff);
}
DARTFIELD_RULE constexpr int offset_y(Offset offset) {
    return static_cast<int>(offset >> 16);
}

/// 2^64 over the golden ratio: its multiples are spread as evenly as any can be.
inline constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;

/// A bijection that spreads every bit over the word. Shifting by exactly 32 costs a GPU nothing:
/// it just names the other register.
DARTFIELD_RULE constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ bits >> 32) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 32) * 0x94d049bb133111eb;
    return bits ^ bits >> 32;
}

/// The key of a whole column (axis 0) or row (axis 1) of cells. A cell's key is the sum of its
/// two, so the seed and the 64-bit coordinates are hashed once a line and not once a pixel.
DARTFIELD_RULE constexpr std::uint64_t line_key(std::uint64_t seed, int axis, std::int64_t cell) {
    const std::uint64_t axis_key = mix(mix(seed) + static_cast<unsigned>(axis + 1) * golden_step);
    return mix(mix(axis_key + static_cast<std::uint64_t>(cell) * golden_step));
}

/// When a dart arrives within its round, in 48 bits: a random priority, and below it the dart's
/// offset to break ties. The offset is scrambled so that ties favour no part of a cell.
using Rank = std::uint64_t;

inline constexpr int rank_bits = 48;
inline constexpr std::uint32_t scramble = 0x9e3779b1;
inline constexpr std::uint32_t unscramble = 0x0e8b2f51;
static_assert(scramble * unscramble == 1);

DARTFIELD_RULE constexpr Offset offset_of(Rank rank) {
    return static_cast<std::uint32_t>(rank) * unscramble;
}

inline constexpr int max_darts = 12;

/// 2^32 times the chance that a pixel throws more than `count` darts: a Poisson law of mean 1.
/// Any fixed number of darts a pixel would show the grid in the spectrum.
DARTFIELD_RULE constexpr std::uint32_t odds_of_more_than(int count) {
    constexpr std::array<std::uint32_t, max_darts> odds{2714937127, 1134906959, 344891874, 81553513,
                                                        15718922,   2552004,    357518,    44020,
                                                        4833,       479,        43,        4};
    return odds[count];
}

/// A pixel's key seeds a Lehmer generator, and each of its darts is one draw. The key is already
/// well mixed, so one multiplication is enough to make a handful of darts independent.
DARTFIELD_RULE constexpr std::uint64_t dart_multiplier(int number) {
    constexpr auto powers = [] {
        std::array<std::uint64_t, max_darts> table{};
        std::uint64_t power = 1;
        for (std::uint64_t& next : table) next = power *= 0xf1357aea2e62a9c5;
        return table;
    }();
    return powers[number];
}

/// The first, second or any later dart of a round's pixels.
struct Throw {
    std::uint32_t odds;
    /// Makes the throw whatever the odds.
    bool is_certain;
    std::uint64_t multiplier;
    /// The bits of an offset that vary within a pixel.
    Offset free_bits;

    /// Whether a pixel throws it. One that does not throws no later dart either.
    [[nodiscard]] DARTFIELD_RULE constexpr bool is_made(std::uint64_t pixel_key) const {
        return (static_cast<std::uint32_t>(pixel_key >> 32) < odds) | is_certain;
    }

    [[nodiscard]] DARTFIELD_RULE constexpr Offset site(std::uint64_t pixel_key,
                                                       Offset corner) const {
        return corner | (static_cast<Offset>(pixel_key * multiplier >> 32) & free_bits);
    }

    [[nodiscard]] DARTFIELD_RULE constexpr Rank dart(std::uint64_t pixel_key, Offset corner) const {
        const std::uint32_t priority = static_cast<std::uint32_t>(pixel_key * multiplier) >> 16;
        const std::uint32_t tie_break = site(pixel_key, corner) * scramble;
        return Rank{priority} << 32 | tie_break;
    }

    /// In space, the dart's sites from its pixel's corner along z.
    [[nodiscard]] DARTFIELD_RULE constexpr Offset depth(std::uint64_t pixel_key) const {
        return static_cast<Offset>(pixel_key * (multiplier * golden_step) >> 48) & free_bits;
    }

    /// From 0 to 1, and independent of the dart. Where fewer darts are wanted, low lots win, and a
    /// certain throw has 0.
    [[nodiscard]] DARTFIELD_RULE constexpr float lot(std::uint64_t pixel_key) const {
        const auto draw = static_cast<float>(static_cast<int>(pixel_key * multiplier & 0xffff));
        return (draw + 0.5F) * (is_certain ? 0 : 0x1p-16F);
    }
};

/// The darts of one round. Pixels are named by the offset of their low corner.
class Round {
public:
    /// Ending before round `site_bits` leaves a coarser lattice of sites, which is small enough
    /// for a test to throw every dart.
    DARTFIELD_RULE constexpr Round(int index, int last_index)
        : index_(index),
          is_last_(index == last_index),
          free_bits_(make_offset(1, 1) * (pixel_side() - (sites_per_cell >> last_index))) {}

    [[nodiscard]] DARTFIELD_RULE constexpr int index() const { return index_; }
    [[nodiscard]] DARTFIELD_RULE constexpr bool is_last() const { return is_last_; }
    /// In sites.
    [[nodiscard]] DARTFIELD_RULE constexpr int pixel_side() const {
        return sites_per_cell >> index_;
    }

    /// Hashes the pixel's centre, which no pixel of another round shares.
    [[nodiscard]] DARTFIELD_RULE constexpr std::uint64_t pixel_key(std::uint64_t cell_key,
                                                                   Offset corner) const {
        const Offset twice_centre = 2 * corner + make_offset(1, 1) * pixel_side();
        return mix(cell_key + twice_centre * golden_step);
    }

    /// Darts are numbered from 0. In the last round a pixel is one site and throws just once, which
    /// makes the set maximal.
    [[nodiscard]] DARTFIELD_RULE constexpr Throw nth_throw(int number) const {
        return {.odds = is_last_ ? 0 : odds_of_more_than(number),
                .is_certain = is_last_ && number == 0,
                .multiplier = dart_multiplier(number),
                .free_bits = free_bits_};
    }

private:
    int index_;
    bool is_last_;
    Offset free_bits_;
};

}  // namespace dartfield::detail
