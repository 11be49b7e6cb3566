#include "io/write/scene/guides.hpp"

#include <array>
#include <cmath>
#include <span>

namespace dartfield::io {
namespace {

/// From one place to another, in a square from -1 to 1.
using Stroke = std::array<double, 4>;

constexpr std::array<Stroke, 2> letter_x{{{-1, -1, 1, 1}, {-1, 1, 1, -1}}};
constexpr std::array<Stroke, 2> letter_y{{{-1, -1, 0, 1}, {1, -1, -0.5, 2}}};
constexpr std::array<Stroke, 3> letter_z{{{-1, -1, 1, -1}, {1, -1, -1, 1}, {-1, 1, 1, 1}}};
constexpr std::array<std::span<const Stroke>, 3> letters{letter_x, letter_y, letter_z};

Seen moved(const Seen& place, double right, double down) {
    return {place[0] + right, place[1] + down, place[2]};
}

}  // namespace

Point3<double> corner_of(const Box3& box, unsigned index) {
    const auto end = [&](unsigned axis) { return (index >> axis & 1 ? box.high : box.low)[axis]; };
    return {end(0), end(1), end(2)};
}

std::vector<Line> edges_of(const Box3& box, const Camera& camera) {
    unsigned farthest = 0;
    for (unsigned axis = 0; axis < 3; ++axis) {
        if (camera.direction(axis)[2] > 0) farthest |= 1U << axis;
    }
    const unsigned nearest = farthest ^ 7;
    std::vector<Line> edges;
    for (unsigned from = 0; from < 8; ++from) {
        for (const unsigned to : {from | 1, from | 2, from | 4}) {
            if (to == from) continue;
            edges.push_back({camera(corner_of(box, from)), camera(corner_of(box, to)),
                             from == nearest || to == nearest});
        }
    }
    return edges;
}

std::vector<Line> axes_at(const Seen& origin, const Camera& camera) {
    constexpr double arm = 30;
    constexpr double letter_size = 3.5;
    constexpr double letter_distance = 11;
    std::vector<Line> lines;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto [right, down, away] = camera.direction(axis);
        const Seen tip = moved(origin, right * arm, down * arm);
        lines.push_back({origin, tip, true});
        const double step = letter_distance / std::hypot(right, down);
        const Seen middle = moved(tip, right * step, down * step);
        for (const auto& [x0, y0, x1, y1] : letters[axis]) {
            lines.push_back({moved(middle, x0 * letter_size, y0 * letter_size),
                             moved(middle, x1 * letter_size, y1 * letter_size), true});
        }
    }
    return lines;
}

}  // namespace dartfield::io
