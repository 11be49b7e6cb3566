// The checker's figures by trying everything: cubic time, and nothing to get wrong.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "dartfield/check.hpp"

namespace dartfield::test {

class BruteForce {
public:
    using Point = Point2<double>;

    /// On a periodic box the points must lie inside it.
    BruteForce(const std::vector<Point>& points, const CheckOptions& options)
        : box_(options.box), periodic_(options.periodic), count_(points.size()), copies_(points) {
        if (!periodic_) return;
        for (const int x : {-1, 0, 1}) {
            for (const int y : {-1, 0, 1}) {
                if (x == 0 && y == 0) continue;
                for (const Point& point : points) {
                    copies_.push_back({point[0] + x * side(0), point[1] + y * side(1)});
                }
            }
        }
    }

    [[nodiscard]] std::vector<double> nearest_distances() const {
        std::vector<double> nearest(count_, std::numeric_limits<double>::infinity());
        for (std::size_t i = 0; i < count_; ++i) {
            for (std::size_t j = 0; j < copies_.size(); ++j) {
                if (i != j) nearest[i] = std::min(nearest[i], distance(copies_[i], copies_[j]));
            }
        }
        return nearest;
    }

    /// The distance from a place, moved into the box, to the set; or any value under `enough`.
    [[nodiscard]] double gap_at(Point place, double enough = 0) const {
        for (int axis = 0; axis < 2; ++axis) {
            const double laps = std::floor((place[axis] - box_.low[axis]) / side(axis));
            if (periodic_) place[axis] -= laps * side(axis);
            place[axis] = std::clamp(place[axis], box_.low[axis], box_.high[axis]);
        }
        double gap = std::numeric_limits<double>::infinity();
        for (const Point& point : copies_) {
            gap = std::min(gap, distance(point, place));
            if (gap < enough) break;
        }
        return gap;
    }

    /// It lies where two of some point's bisectors and the walls cross.
    [[nodiscard]] double largest_gap() const {
        double largest = 0;
        for (std::size_t index = 0; index < count_; ++index) {
            const Point& point = copies_[index];
            const std::vector<Line> lines = lines_around(point);
            for (auto a = lines.begin(); a != lines.end(); ++a) {
                for (auto b = lines.begin(); b != a; ++b) {
                    const double cross = a->x * b->y - a->y * b->x;
                    if (cross == 0) continue;
                    const Point place{point[0] + (a->level * b->y - a->y * b->level) / cross,
                                      point[1] + (a->x * b->level - a->level * b->x) / cross};
                    largest = std::max(largest, gap_at(place, largest));
                }
            }
        }
        return largest;
    }

private:
    /// The places whose dot product with (x, y) is `level`.
    struct Line {
        double x, y, level;
    };

    static double distance(const Point& a, const Point& b) {
        return std::sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]));
    }

    [[nodiscard]] double side(int axis) const { return box_.high[axis] - box_.low[axis]; }

    [[nodiscard]] std::vector<Line> lines_around(const Point& point) const {
        std::vector<Line> lines;
        for (const Point& corner : {box_.low, box_.high}) {
            lines.push_back({1, 0, corner[0] - point[0]});
            lines.push_back({0, 1, corner[1] - point[1]});
        }
        for (const Point& other : copies_) {
            const double x = other[0] - point[0];
            const double y = other[1] - point[1];
            lines.push_back({x, y, (x * x + y * y) / 2});
        }
        return lines;
    }

    Box2 box_;
    bool periodic_;
    std::size_t count_;
    /// The points, followed on a periodic box by the eight tiles around it.
    std::vector<Point> copies_;
};

}  // namespace dartfield::test
