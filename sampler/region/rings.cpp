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

void append(Path& path, const Ring& ring, const Rect& box) {
    // Measured from the ring's own start, since map coordinates would cancel.
    const Point2<double> start = ring.vertices.front();
    Point2<double> last = ring.vertices.back();
    double twice_area = 0;
    for (const Point2<double> next : ring.vertices) {
        check_vertex(next);
        twice_area += (last[0] - start[0]) * (next[1] - start[1]) -
                      (last[1] - start[1]) * (next[0] - start[0]);
        const Rect edge = Rect::at(last).joined(Rect::at(next));
        const Rect seen = edge.within(box);
        path.length += seen.side(0) + seen.side(1);
        path.is_within_box &= box.holds(edge);
        if (box.meets(edge))
            path.longest_edge = std::max({path.longest_edge, edge.side(0), edge.side(1)});
        last = next;
    }
    path.area += (ring.is_hole ? -0.5 : 0.5) * std::abs(twice_area);
    const auto first =
        path.vertices.insert(path.vertices.end(), ring.vertices.begin(), ring.vertices.end());
    if ((twice_area < 0) != ring.is_hole) std::reverse(first, path.vertices.end());
    path.vertices.push_back(*first);
    path.vertices.push_back({NAN, NAN});
}

}  // namespace

Path join_rings(std::span<const Ring> rings, const Box2& box) {
    std::size_t count = 0;
    for (const Ring& ring : rings) count += ring.vertices.size();
    if (count > max_vertices) {
        throw InvalidRequest("the polygon has " + std::to_string(count) +
                             " vertices: simplify it to " + std::to_string(max_vertices));
    }
    Path path;
    path.vertices.reserve(count + 2 * rings.size());
    for (const bool holes : {false, true}) {
        path.first_hole_vertex = path.vertices.size();
        for (const Ring& ring : rings) {
            if (ring.is_hole == holes && !ring.vertices.empty())
                append(path, ring, {box.low, box.high});
        }
    }
    return path;
}

void check_precision(const Path& path, double least_radius) {
    if (least_radius < 1e-140) {
        throw InvalidRequest("a radius of " + exact_text(least_radius) +
                             " is too small for a polygon: choose other units");
    }
    if (0x1p-50 * path.longest_edge > hair_per_radius * least_radius) {
        throw InvalidRequest("an edge of the polygon is " +
                             rough_text(path.longest_edge / least_radius) +
                             " radii long, and float64 cannot tell its sides apart: clip the "
                             "polygon, or keep edges under 4e+09 radii");
    }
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
