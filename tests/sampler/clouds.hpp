// Clouds for the tests of `thin`. Only exact arithmetic goes into them, so that they can be pinned.
#pragma once

#include <cstddef>
#include <vector>

#include "tests/sampler/subject.hpp"

namespace dartfield::test {

using Places = std::vector<Point3<double>>;
using Indices = std::vector<std::uint64_t>;

/// In a cube, in no order.
inline Places scattered(std::size_t count, Point3<double> corner = {}, double side = 1) {
    Random random(count);
    Places places(count, corner);
    for (Point3<double>& place : places) {
        for (double& coordinate : place) coordinate += random.between(0, side);
    }
    return places;
}

/// On a saddle over the unit square, sorted along x.
inline Places scanned(std::size_t count) {
    Places places = scattered(count);
    for (auto& [x, y, z] : places) z = (x - 0.5) * (y - 0.5);
    std::ranges::sort(places);
    return places;
}

/// A cube of `side` points along each axis, around the origin.
inline Places lattice(int side, double spacing) {
    Places places;
    const int middle = side / 2;
    const auto at = [&](int step) { return (step % side - middle) * spacing; };
    for (int index = 0; index < side * side * side; ++index)
        places.push_back({at(index), at(index / side), at(index / side / side)});
    return places;
}

inline Places operator+(Places front, const Places& back) {
    front.insert(front.end(), back.begin(), back.end());
    return front;
}

/// A view of the first coordinates of records that have one more field.
template <Coordinate Real>
class Records {
public:
    Records(const Places& places, int dimension) : dimension_(dimension) {
        for (const Point3<double>& place : places) {
            for (int axis = 0; axis < dimension; ++axis)
                values_.push_back(static_cast<Real>(place[axis]));
            values_.push_back(NAN);
        }
    }

    [[nodiscard]] Cloud cloud() const {
        return {values_.data(), values_.size() / (dimension_ + 1), dimension_,
                std::same_as<Real, float>, (dimension_ + 1) * sizeof(Real)};
    }

private:
    std::vector<Real> values_;
    int dimension_;
};

}  // namespace dartfield::test
