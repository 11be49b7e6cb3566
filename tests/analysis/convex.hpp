// The checker's figures in space by trying everything, for regions that are convex.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "dartfield/request.hpp"

namespace dartfield::test {

using Place = Point3<double>;
using Places = std::vector<Place>;

inline Place minus(const Place& a, const Place& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

inline double dot(const Place& a, const Place& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline Place cross(const Place& a, const Place& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

inline double distance(const Place& a, const Place& b) {
    return std::sqrt(dot(minus(a, b), minus(a, b)));
}

inline double distance(const Place& place, const Places& points) {
    double least = std::numeric_limits<double>::infinity();
    for (const Place& point : points) least = std::min(least, distance(place, point));
    return least;
}

inline Places all_but(Places points, std::size_t index) {
    points.erase(points.begin() + static_cast<long>(index));
    return points;
}

class Convex {
public:
    static Convex box(const Box3& box) { return Convex().within(box); }

    static Convex triangle(const Place& a, const Place& b, const Place& c) {
        const Place normal = cross(minus(b, a), minus(c, a));
        Convex region;
        region.add_wall(normal, a).add_wall(minus({}, normal), a);
        region.add_wall(cross(minus(b, a), normal), a).add_wall(cross(minus(c, b), normal), b);
        return region.add_wall(cross(minus(a, c), normal), c);
    }

    Convex& add_wall(const Place& outward, const Place& through, double inset = 0) {
        const double size = distance(outward, Place{});
        const Place normal{outward[0] / size, outward[1] / size, outward[2] / size};
        walls_.push_back({normal, dot(normal, through) - inset});
        return *this;
    }

    Convex& within(const Box3& box) {
        for (const Place& axis : {Place{1, 0, 0}, Place{0, 1, 0}, Place{0, 0, 1}}) {
            add_wall(axis, box.high).add_wall(minus({}, axis), box.low);
        }
        return *this;
    }

    [[nodiscard]] bool holds(const Place& place) const {
        return std::ranges::all_of(walls_, [&](const Plane& wall) {
            return dot(wall.normal, place) <= wall.level + 1e-12;
        });
    }

    /// It lies where three of some point's bisectors and the walls cross.
    [[nodiscard]] double largest_gap(const Places& points) const {
        double largest = 0;
        for (std::size_t owner = 0; owner < points.size(); ++owner) {
            std::vector<Plane> planes = walls_;
            const Place& point = points[owner];
            for (std::size_t other = 0; other < owner; ++other) {
                const Place& rival = points[other];
                planes.push_back(
                    {minus(rival, point), (dot(rival, rival) - dot(point, point)) / 2});
            }
            for (const Place& place : crossings(planes)) {
                if (distance(place, point) <= largest || !holds(place)) continue;
                largest = std::max(largest, distance(place, points));
            }
        }
        return largest;
    }

private:
    /// The places whose dot product with the normal is `level`.
    struct Plane {
        Place normal;
        double level;
    };

    static Places crossings(const std::vector<Plane>& planes) {
        Places places;
        for (auto a = planes.begin(); a != planes.end(); ++a) {
            for (auto b = planes.begin(); b != a; ++b) {
                const Place ab = cross(a->normal, b->normal);
                for (auto c = planes.begin(); c != b; ++c) {
                    const double volume = dot(ab, c->normal);
                    if (volume == 0) continue;
                    const Place bc = cross(b->normal, c->normal);
                    const Place ca = cross(c->normal, a->normal);
                    const auto along = [&](int axis) {
                        return dot({a->level, b->level, c->level}, {bc[axis], ca[axis], ab[axis]}) /
                               volume;
                    };
                    places.push_back({along(0), along(1), along(2)});
                }
            }
        }
        return places;
    }

    std::vector<Plane> walls_;
};

}  // namespace dartfield::test
