#include "apps/view/painting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string_view>
#include <utility>

#include "apps/view/png_file.hpp"

namespace dartfield::view {
namespace {

double value_at(const Map& map, std::size_t index) {
    switch (map.texel) {
        case Texel::u8:
            return static_cast<const std::uint8_t*>(map.data)[index] / 255.0;
        case Texel::u16:
            return static_cast<const std::uint16_t*>(map.data)[index] / 65535.0;
        case Texel::f32:
            return static_cast<const float*>(map.data)[index];
        default:
            return static_cast<const double*>(map.data)[index];
    }
}

double distance_to(const Painting::Stroke& stroke, Point2<double> place) {
    // In radii, so that nothing overflows or vanishes in a box of any size.
    const auto offset = [&](Point2<double> other) {
        return Point2<double>{(other[0] - stroke.from[0]) / stroke.radius,
                              (other[1] - stroke.from[1]) / stroke.radius};
    };
    const auto [x, y] = offset(place);
    const auto [run, rise] = offset(stroke.to);
    const double share =
        std::clamp((x * run + y * rise) / (run * run + rise * rise + 1e-12), 0.0, 1.0);
    const Point2<double> rest{x - share * run, y - share * rise};
    return std::sqrt(rest[0] * rest[0] + rest[1] * rest[1]);
}

}  // namespace

Painting Painting::flat(const Box2& box, std::uint8_t value) {
    const Point2<double> sides{box.high[0] - box.low[0], box.high[1] - box.low[1]};
    const auto texels_along = [&](int axis) {
        return static_cast<int>(std::ceil(sides[axis] / std::ranges::max(sides) * 512));
    };
    Painting painting{texels_along(0), texels_along(1), {}};
    painting.texels.assign(std::size_t{1} * painting.width * painting.height, value);
    return painting;
}

Painting Painting::of(const Map& map, bool is_mask) {
    const auto fitted = [scale = std::clamp<double>(std::max(map.width, map.height), 512, 1024) /
                                 std::max(map.width, map.height)](int side) {
        return static_cast<int>(std::ceil(side * scale));
    };
    Painting painting{fitted(map.width), fitted(map.height), {}};
    for (std::size_t y = 0; std::cmp_less(y, painting.height); ++y) {
        const std::size_t row = y * map.height / painting.height;
        const std::size_t first = (map.is_top_first ? map.height - 1 - row : row) * map.width;
        for (std::size_t x = 0; std::cmp_less(x, painting.width); ++x) {
            const double value = value_at(map, first + x * map.width / painting.width);
            const double shade = is_mask && value != 0 ? 1 : std::min(value, 1.0);
            painting.texels.push_back(static_cast<std::uint8_t>(std::lround(255 * shade)));
        }
    }
    return painting;
}

void Painting::paint(const Box2& box, const Stroke& stroke) {
    const std::array size{width, height};
    const auto side = [&](int axis) { return (box.high[axis] - box.low[axis]) / size[axis]; };
    const auto texel = [&](int axis, double coordinate) {
        return static_cast<int>(
            std::clamp<double>((coordinate - box.low[axis]) / side(axis), 0, size[axis] - 1));
    };
    const auto reached = [&](int axis) {
        const auto [low, high] = std::minmax(stroke.from[axis], stroke.to[axis]);
        return std::array{texel(axis, low - stroke.radius), texel(axis, high + stroke.radius)};
    };
    const std::array columns = reached(0);
    const std::array rows = reached(1);
    for (int y = rows[0]; y <= rows[1]; ++y) {
        for (int x = columns[0]; x <= columns[1]; ++x) {
            const double distance = distance_to(
                stroke, {box.low[0] + (x + 0.5) * side(0), box.low[1] + (y + 0.5) * side(1)});
            if (distance >= 1) continue;
            // Going over a place again changes nothing, so a stroke's speed does not show.
            const double rest = stroke.is_soft ? std::max(2 * distance - 1, 0.0) : 0;
            std::uint8_t& own = texels[y * width + x];
            const auto bound = [&](int far) {
                return static_cast<std::uint8_t>(std::lround(std::lerp(stroke.value, far, rest)));
            };
            own = std::clamp(own, bound(0), bound(255));
        }
    }
}

void Painting::paint_tiled(const Box2& box, const Stroke& stroke) {
    for (int tile = 0; tile < 9; ++tile) {
        const std::array steps{tile % 3 - 1, tile / 3 - 1};
        Stroke moved = stroke;
        for (int axis = 0; axis < 2; ++axis) {
            const double period = box.high[axis] - box.low[axis];
            const double shift =
                (std::floor((stroke.to[axis] - box.low[axis]) / period) + steps[axis]) * period;
            moved.from[axis] -= shift;
            moved.to[axis] -= shift;
        }
        paint(box, moved);
    }
}

std::filesystem::path Painting::save() const {
    const std::string_view bytes(reinterpret_cast<const char*>(texels.data()), texels.size());
    const std::filesystem::path path =
        fmt::format("painted-{:016x}.png", std::hash<std::string_view>()(bytes) + width);
    write_png(path, texels, width, height);
    return path;
}

}  // namespace dartfield::view
