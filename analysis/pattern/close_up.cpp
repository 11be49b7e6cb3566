#include "analysis/pattern/close_up.hpp"

#include <algorithm>
#include <cmath>

namespace dartfield::analysis {

CloseUp close_up(std::span<const Vec<2>> points, const Frame& frame, const Vec<2>& gap_place,
                 double gap) {
    constexpr double usual_reach = 12;
    constexpr std::ptrdiff_t most_points = 10'000;

    // On a torus it shows each point once at most. Between walls it shows as much as it can.
    const auto [shorter, longer] = std::ranges::minmax(frame.sides);
    double reach =
        std::min(std::max(usual_reach, 1.5 * gap), (frame.periodic ? shorter : longer) / 2);
    Vec<2> centre = gap_place;
    if (!frame.periodic) {
        const Vec<2> inset = lower(filled<2>(reach), frame.sides * 0.5);
        centre = Bounds<2>{inset, frame.sides - inset}.clamp(gap_place);
    }
    const auto reach_of = [&](const Vec<2>& point) {
        return std::ranges::max(upper(point - centre, centre - point));
    };

    std::vector<Vec<2>> shown;
    for (Vec<2> point : points) {
        for (std::size_t axis = 0; frame.periodic && axis < 2; ++axis) {
            const double turns = (point[axis] - centre[axis]) / frame.sides[axis];
            point[axis] -= ((turns > 0.5) - (turns < -0.5)) * frame.sides[axis];
        }
        if (reach_of(point) <= reach) shown.push_back(point);
    }
    if (std::ssize(shown) > most_points) {
        std::ranges::nth_element(shown, shown.begin() + most_points, {}, reach_of);
        reach = std::max(reach_of(shown[most_points]), reach / 1000);
        shown.resize(most_points);
    }
    return {{centre - filled<2>(reach), centre + filled<2>(reach)}, std::move(shown)};
}

}  // namespace dartfield::analysis
