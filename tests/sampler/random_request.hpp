// Seeded requests that mix every option, at sizes that a quadratic judge can bear.
#pragma once

#include <cmath>
#include <numbers>

#include "tests/sampler/subject.hpp"
#include "tests/sampler/truth.hpp"

namespace dartfield::test {

/// Owns all that its options show.
class RandomRequest {
public:
    /// The box is up to `most_side` radii across. Without `may_vary`, the radius is uniform.
    RandomRequest(std::uint64_t seed, double most_side, bool may_vary) : random_(seed) {
        options.seed = random_.bits();
        options.boundary = all_boundaries[random_.below(5) % 3];
        const bool is_open = options.boundary == Boundary::open;
        unit = random_.scale_between(1e-3, 1e3);
        for (int axis = 0; axis < 2; ++axis) {
            double least = 7;
            if (options.boundary != Boundary::periodic) least = one_in(6) ? 0.05 : 4;
            box.low[axis] = one_in(2) ? 0 : unit * random_.between(-100, 100);
            box.high[axis] = box.low[axis] + unit * random_.scale_between(least, most_side);
        }
        if (!is_open && one_in(4)) {
            choose_classes();
        } else if (one_in(4)) {
            options.count =
                static_cast<std::uint64_t>(random_.scale_between(1, most_side * most_side / 8));
        } else {
            options.radius = unit;
        }
        if (one_in(2)) choose_polygon();
        if (!is_open && one_in(3))
            options.mask = paint(mask_, 1, [&] { return one_in(3) ? 0 : random_.between(-1, 2); });
        if (!is_open && may_vary && !one_in(3)) choose_field();
        if (one_in(3)) choose_fixed();
        options.progressive = one_in(4);
    }

    Box2 box;
    Options options;
    double unit = 1;

private:
    bool one_in(int odds) { return random_.below(odds) == 0; }

    /// A place in the box, or up to `overhang` of its size beyond it.
    Point2<double> place(double overhang) {
        const auto along = [&](int axis) {
            return box.low[axis] +
                   (box.high[axis] - box.low[axis]) * random_.between(-overhang, 1 + overhang);
        };
        return {along(0), along(1)};
    }

    void choose_classes() {
        const int count = 1 + random_.below(3);
        for (int index = 0; index < count; ++index) {
            options.classes.push_back({.radius = unit * random_.scale_between(1, 2.3)});
            if (one_in(3)) options.classes.back().count = 1 + random_.below(60);
        }
        if (one_in(2)) return;
        for (int row = 0; row < count; ++row) {
            for (int column = 0; column < count; ++column) {
                double distance = one_in(8) ? 0 : unit * random_.scale_between(0.2, 6);
                if (column < row) distance = options.class_distances[column * count + row];
                options.class_distances.push_back(column == row ? options.classes[row].radius
                                                                : distance);
            }
        }
    }

    /// Stars, which may overlap each other, and scribbles that cross themselves.
    void choose_polygon() {
        for (int ring = random_.below(4); ring >= 0; --ring) {
            const Point2<double> centre = place(-0.2);
            const int count = 3 + random_.below(one_in(4) ? 60 : 6);
            const bool is_scribble = count < 10 && one_in(4);
            const double turn = (one_in(2) ? 2 : -2) * std::numbers::pi / count;
            std::vector<Point2<double>> vertices;
            for (int index = 0; index < count; ++index) {
                const double reach = random_.between(0.1, ring == 0 ? 0.7 : 0.3);
                const Point2<double> tip{
                    centre[0] + reach * (box.high[0] - box.low[0]) * std::cos(index * turn),
                    centre[1] + reach * (box.high[1] - box.low[1]) * std::sin(index * turn)};
                vertices.push_back(is_scribble ? place(0.3) : tip);
            }
            shape_.add(vertices, ring > 0 && one_in(2));
        }
        options.polygon = shape_.rings();
    }

    /// The first texel of each layer is `first`, so that no layer is empty.
    template <typename Paint>
    Map paint(Picture& picture, float first, Paint value) {
        const int most = one_in(4) ? 40 : 5;
        const int layers = one_in(2) ? 1 : std::max(static_cast<int>(options.classes.size()), 1);
        const int width = 1 + random_.below(most);
        const int height = 1 + random_.below(most);
        picture = Picture::of(width, height * layers, [&](int x, int y) {
            return x == 0 && y % height == 0 ? first : value();
        });
        picture.height = height;
        return picture.map();
    }

    void choose_field() {
        if (one_in(2)) {
            options.density =
                paint(field_, 0.5, [&] { return one_in(5) ? 0 : random_.scale_between(1e-3, 1); });
            return;
        }
        const double most = options.boundary == Boundary::periodic || one_in(2)
                                ? 3
                                : random_.scale_between(10, 1e5);
        options.spacing =
            paint(field_, 1, [&] { return one_in(8) ? HUGE_VAL : random_.scale_between(1, most); });
    }

    void choose_fixed() {
        for (int count = 1 + random_.below(40); count > 0; --count) fixed_.push_back(place(0.2));
        fixed_.push_back(fixed_.front());
        options.fixed = fixed_;
    }

    Random random_;
    Shape shape_;
    Picture mask_;
    Picture field_;
    std::vector<Point2<double>> fixed_;
};

}  // namespace dartfield::test
