// The source for a volume: each bin is one root, and its pixels are boxes that split in eight.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "sampler/space/engine/round.hpp"

namespace dartfield::detail::space {

/// A pixel's z is in bits 32 to 47. Above it are flags, which its children and darts inherit.
inline constexpr Pixel straddles_flag = Pixel{1} << 48;
inline constexpr Pixel outside_flag = Pixel{1} << 49;

DARTFIELD_RULE int site_along(Pixel pixel, int axis) {
    return static_cast<int>(pixel >> 16 * axis & 0xffff);
}

/// A view, for kernels to copy.
struct Cubes {
    static constexpr int children = 8;
    static constexpr bool has_sides = false;
    static constexpr bool may_overlap = false;

    /// The seed, mixed.
    std::uint64_t key;
    /// The radius in each bin, in units. If there are none, all are 1.
    const float* sizes;
    /// The bits of a site that are left when it is folded, as `GridAxis` has it.
    Pixel folded;

    static Cubes in(const Grid& grid, std::uint64_t seed, const float* sizes) {
        const auto bits = [&](int axis) {
            return static_cast<Pixel>(grid.axes[axis].sites - 1) << 16 * axis;
        };
        return {mix(seed + golden_step), sizes, bits(0) | bits(1) | bits(2)};
    }

    struct Frame {
        std::uint64_t key;
        /// The distance between sites.
        std::array<float, 3> pitch;
        float half;
        /// The share of darts that count, so that the rate is everywhere one over the size cubed.
        float odds;
    };

    [[nodiscard]] DARTFIELD_RULE float size_of(Index bin) const {
        return sizes != nullptr ? sizes[bin] : 1;
    }

    [[nodiscard]] DARTFIELD_RULE Frame frame(const Bins& bins, Index bin) const {
        const BinId id = bins.id(bin);
        const float size = size_of(bin);
        Frame frame{key + static_cast<std::uint64_t>(id.level), {}, 0.5F * size, 1};
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const GridAxis& along = bins.grid.axes[axis];
            const auto cells = static_cast<float>(bins.grid.cells_of(id, axis).size());
            frame.key = mix(frame.key +
                            static_cast<std::uint64_t>(along.first + id.at[axis]) * golden_step);
            frame.pitch[axis] = cells * static_cast<float>(along.side / sites_per_cell);
            frame.odds *= cells;
        }
        if (sizes != nullptr) frame.odds /= size * size * size;
        return frame;
    }

    DARTFIELD_RULE static Window window(const Frame& frame, const Pixel* pixels, Turns turns,
                                        int side) {
        // The least and the most of each field, which a core finds in one step each.
        using Fields = std::array<std::int16_t, 4>;
        Fields low{INT16_MAX, INT16_MAX, INT16_MAX, INT16_MAX};
        Fields high{};
        for (Index index = turns.first; index < turns.end; index += turns.step) {
            const auto own = std::bit_cast<Fields>(pixels[index]);
            DARTFIELD_VECTORISE
            for (int field = 0; field < 4; ++field) {
                low[field] = OneLane::at_most(low[field], own[field]);
                high[field] = OneLane::at_least(high[field], own[field]);
            }
        }
        if (turns.first >= turns.end) return {};
        return Window::at(ball_at(frame, std::bit_cast<Pixel>(low))) +
               Window::at(ball_at(frame, child_of(std::bit_cast<Pixel>(high), 7, side)));
    }

    struct Shape {
        Ball centre;
        /// Half of a child's sides.
        std::array<float, 3> steps;
        unsigned in_domain;

        template <typename Lanes, typename Floats>
        [[nodiscard]] DARTFIELD_RULE std::array<Floats, 8> clearances(
            const Balls<Floats>& balls) const {
            using Marker = Cover<Lanes>;
            const std::array start{Marker::start(balls.half, centre.half)};
            const auto along_x = Marker::split(start, balls.x - centre.x, steps[0]);
            const auto along_y = Marker::split(along_x, balls.y - centre.y, steps[1]);
            return Marker::split(along_y, balls.z - centre.z, steps[2]);
        }
    };

    [[nodiscard]] DARTFIELD_RULE Shape shape(const Frame& frame, Pixel pixel, int side) const {
        const auto along = [&](int axis, unsigned low_half) {
            return (site_along(folded, axis) & side / 2) != 0 ? 0xffU : low_half;
        };
        const unsigned in_box = along(0, 0x55) & along(1, 0x33) & along(2, 0x0f);
        const float quarter = 0.25F * static_cast<float>(side);
        return {ball_at(frame, child_of(pixel, 7, side / 2)),
                {quarter * frame.pitch[0], quarter * frame.pitch[1], quarter * frame.pitch[2]},
                (pixel & outside_flag) != 0 ? 0U : in_box};
    }

    DARTFIELD_RULE static std::uint64_t root_key(const Frame& frame, Pixel /*pixel*/) {
        return frame.key;
    }

    /// Hashes the pixel's centre, which no pixel of another round shares.
    DARTFIELD_RULE static std::uint64_t pixel_key(std::uint64_t root_key, const Round& round,
                                                  Pixel pixel) {
        const Pixel centre = child_of(pixel & (straddles_flag - 1), 7, round.pixel_side() / 2);
        return mix(root_key + centre * golden_step);
    }

    /// A dart is at the centre of its site, so that both walls of a box are alike.
    DARTFIELD_RULE static Pixel site(const Throw& nth, std::uint64_t key, Pixel pixel) {
        return child_of(pixel | Pixel{nth.depth(key)} << 32 | nth.site(key, 0), 7,
                        sites_per_cell >> (last_space_round + 1));
    }

    DARTFIELD_RULE static bool counts(const Frame& frame, float lot, Pixel /*site*/) {
        return lot < frame.odds;
    }

    [[nodiscard]] DARTFIELD_RULE Ball ball(const Frame& frame, Pixel site) const {
        return ball_at(frame, site & folded);
    }

    DARTFIELD_RULE static Ball ball_at(const Frame& frame, Pixel site) {
        return {static_cast<float>(site_along(site, 0)) * frame.pitch[0],
                static_cast<float>(site_along(site, 1)) * frame.pitch[1],
                static_cast<float>(site_along(site, 2)) * frame.pitch[2], frame.half};
    }
};

/// Where a site is delivered.
DARTFIELD_RULE Vector place_of(const Grid& grid, const BinId& id, Pixel site) {
    const auto along = [&](int axis) {
        const int folded = site_along(site, axis) & (grid.axes[axis].sites - 1);
        return grid.rounded(axis, grid.exact(id, axis, folded));
    };
    return {along(0), along(1), along(2)};
}

}  // namespace dartfield::detail::space
