#include "sampler/region/rings.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "dartfield/error.hpp"
#include "sampler/region/rect.hpp"
#include "sampler/text.hpp"

namespace dartfield::detail {
namespace {

/// Products of two differences must not overflow.
constexpr double max_coordinate = 1e150;

void check_vertex(Point2<double> vertex) {
    for (const double coordinate : vertex) {
        if (std::abs(coordinate) <= max_coordinate) continue;
        throw InvalidRequest("a vertex of the polygon has a coordinate of " +
                             exact_text(coordinate) + ": give finite ones, up to 1e+150");
    }
}

}  // namespace

Path join_rings(std::span<const Ring> rings, const Box2& box) {
    std::size_t count = 0;
    for (const Ring& ring : rings) count += ring.vertices.size();
    if (count > max_vertices) {
        throw InvalidRequest("the polygon has " + std::to_string(count) +
                             " vertices: simplify it to " + std::to_string(max_vertices));
    }
    const Rect bounds{box.low, box.high};
    Path path;
    path.vertices.reserve(count + 2 * rings.size());
    for (const auto& [vertices, is_hole] : rings) {
        if (vertices.empty()) continue;
        // Measured from the ring's own start, since map coordinates would cancel.
        const Point2<double> start = vertices.front();
        Point2<double> last = vertices.back();
        double twice_area = 0;
        for (const Point2<double> next : vertices) {
            check_vertex(next);
            twice_area += (last[0] - start[0]) * (next[1] - start[1]) -
                          (last[1] - start[1]) * (next[0] - start[0]);
            const Rect seen = Rect{last, next}.within(bounds);
            path.length += std::abs(seen.side(0)) + std::abs(seen.side(1));
            path.is_within_box &= bounds.meets(Rect::at(next));
            last = next;
        }
        path.area += (is_hole ? -0.5 : 0.5) * std::abs(twice_area);
        const auto first =
            path.vertices.insert(path.vertices.end(), vertices.begin(), vertices.end());
        if ((twice_area < 0) != is_hole) std::reverse(first, path.vertices.end());
        path.vertices.push_back(*first);
        path.vertices.push_back({NAN, NAN});
    }
    return path;
}

}  // namespace dartfield::detail

namespace dartfield {

Box2 bounds(std::span<const Ring> polygon) {
    detail::Rect box{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (const Ring& ring : polygon) {
        for (const Point2<double> vertex : ring.vertices) {
            detail::check_vertex(vertex);
            box = box.joined(detail::Rect::at(vertex));
        }
    }
    if (box.low[0] >= box.high[0] || box.low[1] >= box.high[1]) {
        throw InvalidRequest("the polygon has no area: give rings of three or more vertices");
    }
    return {box.low, box.high};
}

}  // namespace dartfield
