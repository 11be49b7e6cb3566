// A request's rules, read as plainly as can be, and a judge that goes by them. It shares no
// geometry with the engine.
#pragma once

#include <cstddef>
#include <vector>

#include "dartfield/dartfield.hpp"

namespace dartfield::test {

/// Owns the floats of a map.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<float> values;

    template <typename Paint>
    static Picture of(int width, int height, Paint paint) {
        Picture picture{width, height, {}};
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x)
                picture.values.push_back(static_cast<float>(paint(x, y)));
        }
        return picture;
    }

    Map map() const {
        return {.data = values.data(),
                .width = width,
                .height = height,
                .layers = static_cast<int>(values.size()) / (width * height)};
    }
};

/// Owns the rings of a polygon.
class Shape {
public:
    Shape() = default;
    Shape(const Shape&) = delete;
    Shape& operator=(const Shape&) = delete;
    ~Shape() = default;

    void add(std::vector<Point2<double>> vertices, bool is_hole = false) {
        vertices_.push_back(std::move(vertices));
        rings_.push_back({vertices_.back(), is_hole});
    }
    void add_box(const Box2& box, bool is_hole = false) {
        add({box.low, {box.high[0], box.low[1]}, box.high, {box.low[0], box.high[1]}}, is_hole);
    }
    const std::vector<Ring>& rings() const { return rings_; }

private:
    std::vector<std::vector<Point2<double>>> vertices_;
    std::vector<Ring> rings_;
};

/// Maps must be packed floats in host memory.
double value_at(const Map& map, std::size_t class_index, const Box2& box, Point2<double> point);
bool is_wound_around(std::span<const Ring> polygon, Point2<double> point);
double distance_to_edges(std::span<const Ring> polygon, Point2<double> point);
/// To the nearest image, if the box is periodic.
double distance(const Box2& box, Boundary boundary, Point2<double> a, Point2<double> b);

struct Placed {
    Point2<double> place;
    double radius;
    std::size_t class_index;
};

template <Coordinate Real>
std::vector<Placed> placed(const Points<Real>& points) {
    std::vector<Placed> all;
    all.reserve(points.size());
    for (std::size_t index = 0; index < points.size(); ++index) {
        all.push_back({{points[index][0], points[index][1]},
                       points.radii().empty() ? points.summary().radius : points.radii()[index],
                       points.classes().empty() ? 0U : points.classes()[index]});
    }
    return all;
}

/// Requires every point to be where it may be, and as far as it must be from the others. It takes
/// quadratic time.
void require_lawful(const std::vector<Placed>& points, const Box2& box, const Options& options,
                    double least_distance);

/// Requires that no class without a count or a density map has room for another point, were each
/// distance a thousandth more, and `slack` more again.
void require_maximal(const std::vector<Placed>& points, const Box2& box, const Options& options,
                     double slack);

}  // namespace dartfield::test
