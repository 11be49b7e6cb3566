#include "analysis/pattern/close_up.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace dartfield::analysis {
namespace {

constexpr std::ptrdiff_t most_points = 10'000;

/// On a torus it shows each point once at most. Between walls it shows as much as it can.
Bounds<2> square_around(const Vec<2>& gap_place, double gap, const Frame& frame) {
    constexpr double usual_reach = 12;
    const auto [shorter, longer] = std::ranges::minmax(frame.sides);
    const double reach =
        std::min(std::max(usual_reach, 1.5 * gap), (frame.periodic ? shorter : longer) / 2);
    const Vec<2> inset = lower(filled<2>(reach), frame.sides * 0.5);
    const Vec<2> centre =
        frame.periodic ? gap_place : Bounds<2>{inset, frame.sides - inset}.clamp(gap_place);
    return Bounds<2>{centre, centre}.grown(reach);
}

/// Shrinks the square towards a place in it, until it holds no more than the most.
void zoom_in(Bounds<2>& square, std::vector<Vec<2>>& points, const Vec<2>& place) {
    const auto scale_that_holds = [&](const Vec<2>& point) {
        double scale = 0;
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const double offset = point[axis] - place[axis];
            const double edge = (offset < 0 ? square.low : square.high)[axis];
            if (offset != 0) scale = std::max(scale, offset / (edge - place[axis]));
        }
        return scale;
    };
    std::ranges::nth_element(points, points.begin() + most_points, {}, scale_that_holds);
    const double scale = scale_that_holds(points[most_points]);
    points.resize(most_points);
    square = {place + (square.low - place) * scale, place + (square.high - place) * scale};
}

}  // namespace

CloseUp close_up(std::span<const Vec<2>> points, const Frame& frame, const Vec<2>& gap_place,
                 double gap) {
    Bounds<2> square = square_around(gap_place, gap, frame);
    std::vector<Vec<2>> shown;
    for (Vec<2> point : points) {
        for (std::size_t axis = 0; frame.periodic && axis < 2; ++axis) {
            const int turns = (point[axis] > square.high[axis]) - (point[axis] < square.low[axis]);
            point[axis] -= turns * frame.sides[axis];
        }
        if (square.holds(point)) shown.push_back(point);
    }
    if (std::ssize(shown) > most_points) zoom_in(square, shown, gap_place);
    return {{square.low, square.high}, std::move(shown)};
}

}  // namespace dartfield::analysis
