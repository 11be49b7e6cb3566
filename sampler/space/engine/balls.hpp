// Points and darts as the engine compares them: floats, measured in least radii from the corner of
// a bin.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "sampler/field/lanes.hpp"

namespace dartfield::detail::space {

/// A share of a radius that exceeds all the rounding of these floats.
inline constexpr float float_slack = 0x1p-17F;

/// One ball, or one in each lane. Two conflict if they overlap, so `half` is half a radius.
template <typename Floats>
struct alignas(std::max<std::size_t>(16, sizeof(Floats))) Balls {
    Floats x;
    Floats y;
    Floats z;
    Floats half;
};

using Ball = Balls<float>;
using Shift = std::array<float, 3>;

/// An x that is far enough to conflict with nothing, and near enough to be squared.
inline constexpr float far_away = 0x1p40F;

/// Whether a dart has been sent there, for lying outside its domain.
DARTFIELD_RULE bool is_banished(const Ball& dart) {
    return dart.x == far_away;
}

DARTFIELD_RULE Ball shifted(Ball ball, Shift shift) {
    return {ball.x + shift[0], ball.y + shift[1], ball.z + shift[2], ball.half};
}

/// Negative where they conflict. Nothing is fused, so the verdict is the same on every machine.
template <typename Floats>
DARTFIELD_RULE Floats clearance(const Ball& own, const Balls<Floats>& others) {
    const Floats dx = others.x - own.x;
    const Floats dy = others.y - own.y;
    const Floats dz = others.z - own.z;
    const Floats reach = others.half + own.half;
    return (dx * dx + dy * dy) + (dz * dz - reach * reach);
}

/// Holds the centres of some darts, none of them larger than `half`. By default it is empty.
struct Window {
    Shift low{HUGE_VALF, HUGE_VALF, HUGE_VALF};
    Shift high{-HUGE_VALF, -HUGE_VALF, -HUGE_VALF};
    float half = 0;

    DARTFIELD_RULE static Window at(const Ball& ball) {
        return {{ball.x, ball.y, ball.z}, {ball.x, ball.y, ball.z}, ball.half};
    }

    DARTFIELD_RULE friend Window operator+(Window a, const Window& b) {
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            a.low[axis] = a.low[axis] < b.low[axis] ? a.low[axis] : b.low[axis];
            a.high[axis] = a.high[axis] > b.high[axis] ? a.high[axis] : b.high[axis];
        }
        a.half = a.half > b.half ? a.half : b.half;
        return a;
    }

    /// A bit for each ball that may conflict with one of the darts.
    template <typename Lanes>
    [[nodiscard]] DARTFIELD_RULE unsigned reached_by(
        const Balls<typename Lanes::Floats>& balls) const {
        using Floats = Lanes::Floats;
        const Floats reach = (balls.half + half) * (1 + 4 * float_slack);
        Floats room = -reach * reach;
        const std::array<Floats, 3> centre{balls.x, balls.y, balls.z};
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const Floats gap =
                centre[axis] - Lanes::at_most(Lanes::at_least(centre[axis], low[axis]), high[axis]);
            room = Lanes::multiply_add(gap, gap, room);
        }
        return Lanes::negatives(Lanes::bits_of(room));
    }
};

/// The analytic marker. A ball covers a pixel if it conflicts with a dart at the pixel's furthest
/// corner, and the squared distance to that corner is a sum over the axes.
template <typename Lanes>
struct Cover {
    using Floats = Lanes::Floats;

    /// What the sum starts from. The pixel is covered if it ends negative.
    DARTFIELD_RULE static Floats start(Floats ball_half, float dart_half) {
        const Floats reach = (ball_half + dart_half) * (1 - float_slack);
        return -reach * reach;
    }

    /// Adds an axis along which the pixel is split into two children, each `2 * step` long. The
    /// ball is `offset` from where they meet.
    template <std::size_t Count>
    DARTFIELD_RULE static std::array<Floats, 2 * Count> split(const std::array<Floats, Count>& sums,
                                                              Floats offset, float step) {
        const Floats low = Lanes::magnitude(offset + step) + step;
        const Floats high = Lanes::magnitude(offset - step) + step;
        std::array<Floats, 2 * Count> both;
        DARTFIELD_UNROLL
        for (std::size_t index = 0; index < Count; ++index) {
            both[index] = Lanes::multiply_add(low, low, sums[index]);
            both[index + Count] = Lanes::multiply_add(high, high, sums[index]);
        }
        return both;
    }
};

}  // namespace dartfield::detail::space
