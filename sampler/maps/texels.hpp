// One layer of a map, as kernels read it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "dartfield/request.hpp"
#include "sampler/pattern/rule.hpp"

namespace dartfield::detail {

/// How a grid of texels lies over a box.
struct Stretch {
    Point2<double> low;
    /// Texels for each unit of length.
    std::array<double, 2> scale;
    std::array<int, 2> size;

    static Stretch over(const Box2& box, int width, int height) {
        return {box.low,
                {width / (box.high[0] - box.low[0]), height / (box.high[1] - box.low[1])},
                {width, height}};
    }

    /// In texels from the low side, and never beyond the grid.
    [[nodiscard]] DARTFIELD_RULE double along(int axis, double coordinate) const {
        const double texels = (coordinate - low[axis]) * scale[axis];
        return texels > 0 ? std::min<double>(texels, size[axis]) : 0;
    }

    /// The column or row that holds a coordinate, or else the nearest.
    [[nodiscard]] DARTFIELD_RULE int texel(int axis, double coordinate) const {
        return texel_at(axis, along(axis, coordinate));
    }
    [[nodiscard]] DARTFIELD_RULE int texel_at(int axis, double texels) const {
        const auto index = static_cast<int>(texels);
        return index < size[axis] ? index : size[axis] - 1;
    }
};

DARTFIELD_RULE float from_half(std::uint16_t half) {
    // The bits line up with a float's but for the exponent's bias, which a product puts right.
    const std::uint32_t magnitude = (half & 0x7fffU) << 13;
    const bool is_finite = (half & 0x7c00) != 0x7c00;
    const float value = is_finite ? std::bit_cast<float>(magnitude) * 0x1p112F
                                  : std::bit_cast<float>(magnitude | 0x7f800000U);
    return half < 0x8000 ? value : -value;
}

/// Row 0 is at the low side.
struct Texels {
    const std::byte* first;
    std::ptrdiff_t texel_step;
    std::ptrdiff_t row_step;
    Texel type;
    Stretch stretch;

    [[nodiscard]] DARTFIELD_RULE int width() const { return stretch.size[0]; }
    [[nodiscard]] DARTFIELD_RULE int height() const { return stretch.size[1]; }

    [[nodiscard]] DARTFIELD_RULE double at(int x, int y) const {
        const std::byte* const texel = first + y * row_step + x * texel_step;
        if (type == Texel::f32) return *reinterpret_cast<const float*>(texel);
        if (type == Texel::u8) return *reinterpret_cast<const std::uint8_t*>(texel) / 255.0;
        if (type == Texel::f64) return *reinterpret_cast<const double*>(texel);
        const std::uint16_t bits = *reinterpret_cast<const std::uint16_t*>(texel);
        return type == Texel::u16 ? bits / 65535.0 : from_half(bits);
    }

    [[nodiscard]] DARTFIELD_RULE double at(Point2<double> point) const {
        return at(stretch.texel(0, point[0]), stretch.texel(1, point[1]));
    }
};

}  // namespace dartfield::detail
