#include "io/read/meshes/face_splitter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace dartfield::io {
namespace {

/// Above 0 if the path turns left at `b`.
double turn(const Point2<double>& a, const Point2<double>& b, const Point2<double>& c) {
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/// The point as seen from the positive end of an axis.
Point2<double> seen_along(const Point3<double>& point, int axis) {
    return {point[(axis + 1) % 3], point[(axis + 2) % 3]};
}

}  // namespace

bool FaceSplitter::split(std::span<Triangle> fan) {
    project(fan);
    if (is_fan_inside()) return true;
    if (corners_.size() > max_concave_corners) return false;
    find_dents();
    clip_ears(fan);
    return true;
}

void FaceSplitter::project(std::span<const Triangle> fan) {
    Point3<double> normal{};
    for (const auto [a, b, c] : fan) {
        for (int axis = 0; axis < 3; ++axis) {
            normal[axis] += turn(seen_along(vertices_[a], axis), seen_along(vertices_[b], axis),
                                 seen_along(vertices_[c], axis));
        }
    }
    const auto size = [](double value) { return std::abs(value); };
    const auto axis = static_cast<int>(std::ranges::max_element(normal, {}, size) - normal.begin());

    const std::size_t count = fan.size() + 2;
    corners_.resize(count);
    for (std::size_t index = 0; index < count; ++index) {
        const std::uint32_t vertex = index < 2 ? fan[0][index] : fan[index - 2][2];
        Point2<double> place = seen_along(vertices_[vertex], axis);
        if (normal[axis] < 0) std::swap(place[0], place[1]);
        corners_[index] = {vertex, place, (index > 0 ? index : count) - 1,
                           index + 1 < count ? index + 1 : 0};
    }
}

bool FaceSplitter::is_fan_inside() const {
    for (std::size_t last = 2; last < corners_.size(); ++last) {
        if (turn(corners_[0].place, corners_[last - 1].place, corners_[last].place) <= 0) {
            return false;
        }
    }
    return true;
}

void FaceSplitter::find_dents() {
    const auto extent = [&](int axis) {
        const auto [low, high] = std::ranges::minmax(
            corners_, {}, [&](const Corner& corner) { return corner.place[axis]; });
        return high.place[axis] - low.place[axis];
    };
    long_axis_ = extent(1) > extent(0) ? 1 : 0;

    dents_.clear();
    for (std::size_t index = 0; index < corners_.size(); ++index) {
        const Corner& corner = corners_[index];
        if (turn(corners_[corner.before].place, corner.place, corners_[corner.after].place) <= 0) {
            dents_.push_back(index);
        }
    }
    std::ranges::sort(dents_, {},
                      [&](std::size_t dent) { return corners_[dent].place[long_axis_]; });
}

bool FaceSplitter::is_ear(const Corner& tip) const {
    const Point2<double>& a = corners_[tip.before].place;
    const Point2<double>& b = tip.place;
    const Point2<double>& c = corners_[tip.after].place;
    // A repeated corner, or a spike of no width, would never become convex.
    if (a == b || b == c || a == c) return true;
    if (turn(a, b, c) <= 0) return false;

    const auto along = [&](std::size_t dent) { return corners_[dent].place[long_axis_]; };
    const auto [low, high] = std::minmax({a[long_axis_], b[long_axis_], c[long_axis_]});
    for (auto dent = std::ranges::lower_bound(dents_, low, {}, along);
         dent != dents_.end() && along(*dent) <= high; ++dent) {
        const Point2<double>& p = corners_[*dent].place;
        // A face with a hole passes twice through both ends of the cut that leads to it.
        if (corners_[*dent].is_clipped || p == a || p == b || p == c) continue;
        if (turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) return false;
    }
    return true;
}

void FaceSplitter::clip_ears(std::span<Triangle> out) {
    // A clip changes only its two neighbours. They wait their turn, so that the face shrinks evenly
    // and its ears stay small.
    candidates_.resize(corners_.size());
    std::iota(candidates_.begin(), candidates_.end(), 0);
    std::size_t done = 0;
    std::size_t survivor = 0;
    for (std::size_t next = 0; next < candidates_.size() && done + 1 < out.size(); ++next) {
        Corner& tip = corners_[candidates_[next]];
        if (tip.is_clipped || tip.due > next || !is_ear(tip)) continue;
        out[done++] = {corners_[tip.before].vertex, tip.vertex, corners_[tip.after].vertex};
        tip.is_clipped = true;
        corners_[tip.before].after = tip.after;
        corners_[tip.after].before = tip.before;
        for (const std::size_t neighbour : {tip.before, tip.after}) {
            corners_[neighbour].due = candidates_.size();
            candidates_.push_back(neighbour);
        }
        survivor = tip.before;
    }

    const Corner& hub = corners_[survivor];
    for (const Corner* rim = &corners_[hub.after]; done < out.size(); rim = &corners_[rim->after]) {
        out[done++] = {hub.vertex, rim->vertex, corners_[rim->after].vertex};
    }
}

}  // namespace dartfield::io
