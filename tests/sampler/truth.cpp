#include "tests/sampler/truth.hpp"

#include <algorithm>
#include <cmath>

#include "tests/catch.hpp"

namespace dartfield::test {
namespace {

double nominal_radius(const Options& options, std::size_t class_index) {
    return options.classes.empty() ? options.radius.value_or(1)
                                   : options.classes[class_index].radius;
}

/// How far apart two points must be.
double least_distance_of(const Options& options, const Placed& a, const Placed& b) {
    if (options.classes.empty()) return (a.radius + b.radius) / 2;
    const double first = nominal_radius(options, a.class_index);
    const double second = nominal_radius(options, b.class_index);
    const double between =
        options.class_distances.empty()
            ? (first + second) / 2
            : options.class_distances[a.class_index * options.classes.size() + b.class_index];
    return between * (a.radius / first + b.radius / second) / 2;
}

Point2<double> wrapped(const Box2& box, Boundary boundary, Point2<double> point) {
    for (int axis = 0; boundary == Boundary::periodic && axis < 2; ++axis) {
        const double period = box.high[axis] - box.low[axis];
        point[axis] -= period * std::floor((point[axis] - box.low[axis]) / period);
    }
    return point;
}

/// A fixed point as a member of a class whose radius is `radius` where the spacing map is 1.
Placed as_placed(const Box2& box, const Options& options, Point2<double> point,
                 std::size_t class_index, double radius) {
    if (!options.spacing) return {point, radius, class_index};
    double factor =
        value_at(*options.spacing, class_index, box, wrapped(box, options.boundary, point));
    if (std::isinf(factor)) {
        const Map& map = *options.spacing;
        const auto* const values = static_cast<const float*>(map.data) +
                                   (map.layers > 1 ? class_index * map.width * map.height : 0);
        factor =
            std::ranges::min(std::span(values, static_cast<std::size_t>(map.width) * map.height));
    }
    return {point, radius * factor, class_index};
}

/// Halves squares until each is covered, or outside the polygon, or so small that it is a hole.
class HoleSearch {
public:
    HoleSearch(const Box2& box, const Options& options, std::size_t class_index, double slack)
        : box_(box), options_(options), class_index_(class_index), slack_(slack) {}

    /// The maps must be constant over `area`.
    void search(const Box2& area, const std::vector<Placed>& points) const {
        const Point2<double> centre{(area.low[0] + area.high[0]) / 2,
                                    (area.low[1] + area.high[1]) / 2};
        const double reach = std::hypot(area.high[0] - centre[0], area.high[1] - centre[1]);
        Placed probe{centre, nominal_radius(options_, class_index_), class_index_};
        if (options_.spacing)
            probe.radius *= value_at(*options_.spacing, class_index_, box_, centre);
        if (std::isinf(probe.radius)) return;
        if (options_.mask && value_at(*options_.mask, class_index_, box_, centre) == 0) return;

        std::vector<Placed> near;
        for (const Placed& point : points) {
            const double covered = 1.001 * least_distance_of(options_, probe, point) + slack_;
            const double apart = distance(box_, options_.boundary, centre, point.place);
            if (apart + reach < covered) return;
            if (apart - reach < covered) near.push_back(point);
        }
        const double depth = options_.polygon.empty()
                                 ? HUGE_VAL
                                 : distance_to_edges(options_.polygon, centre) *
                                       (is_wound_around(options_.polygon, centre) ? 1 : -1);
        // Features as narrow as this may hold no site.
        const double narrow = 4e-4 * probe.radius + slack_;
        if (depth + reach < narrow) return;
        if (reach < 1e-4 * probe.radius) {
            FAIL("class " << class_index_ << " has room at " << centre[0] << ", " << centre[1]);
        }
        const int axis = area.high[0] - area.low[0] > area.high[1] - area.low[1] ? 0 : 1;
        Box2 lower = area;
        Box2 upper = area;
        lower.high[axis] = upper.low[axis] = centre[axis];
        search(lower, near);
        search(upper, near);
    }

private:
    const Box2& box_;
    const Options& options_;
    std::size_t class_index_;
    double slack_;
};

/// Where the texels of either map begin and end along an axis.
std::vector<double> borders(const Box2& box, const Options& options, int axis) {
    std::vector<double> all{box.low[axis], box.high[axis]};
    for (const std::optional<Map>& map : {options.mask, options.spacing}) {
        if (!map) continue;
        const int count = axis == 0 ? map->width : map->height;
        for (int index = 1; index < count; ++index)
            all.push_back(box.low[axis] + (box.high[axis] - box.low[axis]) * index / count);
    }
    std::ranges::sort(all);
    const double tiny = 1e-9 * (box.high[axis] - box.low[axis]);
    all.erase(std::unique(all.begin(), all.end(), [&](double a, double b) { return b - a < tiny; }),
              all.end());
    return all;
}

}  // namespace

double value_at(const Map& map, std::size_t class_index, const Box2& box, Point2<double> point) {
    const auto index = [&](int axis, int count) {
        const double share = (point[axis] - box.low[axis]) / (box.high[axis] - box.low[axis]);
        return static_cast<std::size_t>(std::clamp(std::floor(share * count), 0.0, count - 1.0));
    };
    const std::size_t layer = map.layers == 1 ? 0 : class_index;
    return static_cast<const float*>(
        map.data)[(layer * map.height + index(1, map.height)) * map.width + index(0, map.width)];
}

bool is_wound_around(std::span<const Ring> polygon, Point2<double> point) {
    int parts = 0;
    int holes = 0;
    for (const auto& [vertices, is_hole] : polygon) {
        int winding = 0;
        double area = 0;
        for (std::size_t index = 0; index < vertices.size(); ++index) {
            const auto [ax, ay] = vertices[index];
            const auto [bx, by] = vertices[(index + 1) % vertices.size()];
            area += (ax - vertices[0][0]) * (by - vertices[0][1]) -
                    (ay - vertices[0][1]) * (bx - vertices[0][0]);
            if ((ay <= point[1]) == (by <= point[1])) continue;
            if (ax + (point[1] - ay) / (by - ay) * (bx - ax) > point[0])
                winding += by > ay ? 1 : -1;
        }
        (is_hole ? holes : parts) += area < 0 ? -winding : winding;
    }
    return std::abs(parts) > std::abs(holes);
}

double distance_to_edges(std::span<const Ring> polygon, Point2<double> point) {
    double least = HUGE_VAL;
    for (const Ring& ring : polygon) {
        for (std::size_t index = 0; index < ring.vertices.size(); ++index) {
            const auto [ax, ay] = ring.vertices[index];
            const auto [bx, by] = ring.vertices[(index + 1) % ring.vertices.size()];
            const double length = (bx - ax) * (bx - ax) + (by - ay) * (by - ay);
            const double along =
                length == 0
                    ? 0
                    : std::clamp(
                          ((point[0] - ax) * (bx - ax) + (point[1] - ay) * (by - ay)) / length, 0.0,
                          1.0);
            const double dx = point[0] - ax - along * (bx - ax);
            const double dy = point[1] - ay - along * (by - ay);
            least = std::min(least, dx * dx + dy * dy);
        }
    }
    return std::sqrt(least);
}

double distance(const Box2& box, Boundary boundary, Point2<double> a, Point2<double> b) {
    const auto apart = [&](int axis) {
        const double direct = a[axis] - b[axis];
        const double period = box.high[axis] - box.low[axis];
        return boundary == Boundary::periodic ? direct - period * std::round(direct / period)
                                              : direct;
    };
    return std::sqrt(apart(0) * apart(0) + apart(1) * apart(1));
}

void require_lawful(const std::vector<Placed>& points, const Box2& box, const Options& options,
                    double least_distance) {
    int outside = 0;
    int on_zero = 0;
    int wrong_radius = 0;
    int too_close = 0;
    int on_fixed = 0;
    for (const Placed& point : points) {
        const auto [x, y] = point.place;
        outside += x < box.low[0] || y < box.low[1] || x >= box.high[0] || y >= box.high[1];
        if (!options.polygon.empty()) {
            outside += !is_wound_around(options.polygon, point.place) ||
                       distance_to_edges(options.polygon, point.place) == 0;
        }
        for (const std::optional<Map>& map : {options.mask, options.density}) {
            on_zero += map && value_at(*map, point.class_index, box, point.place) == 0;
        }
        // A graded radius is the engine's to choose, but is never under the least.
        const double factor =
            options.spacing ? value_at(*options.spacing, point.class_index, box, point.place) : 1;
        const bool is_graded = options.density && options.classes.empty();
        const double radius = is_graded ? least_distance : point.radius / factor;
        wrong_radius += point.radius < least_distance * (1 - 1e-6) || std::isinf(factor);
        if (!is_graded && !options.count)
            wrong_radius +=
                std::abs(radius / nominal_radius(options, point.class_index) - 1) > 1e-6;

        for (const Placed& other : points) {
            if (&other == &point) break;
            const double apart = distance(box, options.boundary, point.place, other.place);
            too_close += apart < std::max(least_distance_of(options, point, other), least_distance);
        }
        for (const Point2<double> fixed : options.fixed) {
            on_fixed +=
                distance(box, options.boundary, point.place, fixed) <
                least_distance_of(options, point,
                                  as_placed(box, options, fixed, point.class_index, radius));
        }
    }
    REQUIRE(outside == 0);
    REQUIRE(on_zero == 0);
    REQUIRE(wrong_radius == 0);
    REQUIRE(too_close == 0);
    REQUIRE(on_fixed == 0);
    REQUIRE(std::ranges::is_sorted(points, {}, &Placed::class_index));
}

void require_maximal(const std::vector<Placed>& points, const Box2& box, const Options& options,
                     double slack) {
    if (options.count || options.density) return;
    // The rim of an open window is covered by points beyond it.
    const double rim = options.boundary == Boundary::open ? 1.002 * *options.radius + slack : 0;
    const Box2 inner{{box.low[0] + rim, box.low[1] + rim}, {box.high[0] - rim, box.high[1] - rim}};
    if (inner.low[0] >= inner.high[0] || inner.low[1] >= inner.high[1]) return;
    const std::vector<double> xs = borders(inner, options, 0);
    const std::vector<double> ys = borders(inner, options, 1);
    for (std::size_t index = 0; index < std::max<std::size_t>(options.classes.size(), 1); ++index) {
        std::vector<Placed> before;
        std::ranges::copy_if(points, std::back_inserter(before),
                             [&](const Placed& point) { return point.class_index <= index; });
        const auto own =
            static_cast<std::uint64_t>(std::ranges::count(points, index, &Placed::class_index));
        if (!options.classes.empty() && options.classes[index].count == own) continue;
        for (const Point2<double> fixed : options.fixed)
            before.push_back(as_placed(box, options, fixed, index, nominal_radius(options, index)));

        const HoleSearch holes(box, options, index, slack);
        for (std::size_t row = 1; row < ys.size(); ++row) {
            for (std::size_t column = 1; column < xs.size(); ++column) {
                holes.search({{xs[column - 1], ys[row - 1]}, {xs[column], ys[row]}}, before);
            }
        }
    }
}

}  // namespace dartfield::test
