// Points and meshes for the tests of the checker in space.
#pragma once

#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

#include "dartfield/space.hpp"
#include "tests/analysis/convex.hpp"

namespace dartfield::test {

enum class Spread : std::uint8_t { scattered, clustered, snapped, flat, spilling };

/// In the unit cube; `spilling` ones also lie around it.
inline Places random_places(Spread spread, std::size_t count, std::uint64_t seed) {
    std::mt19937_64 engine(seed);
    std::uniform_real_distribution<double> unit;
    Places points(count);
    for (Place& point : points) {
        const bool is_in_cluster = spread == Spread::clustered && unit(engine) < 0.7;
        for (double& value : point) {
            value = unit(engine);
            if (is_in_cluster) value = 0.3 + value * 1e-2;
            if (spread == Spread::snapped) value = std::floor(value * 4) / 4;
            if (spread == Spread::spilling) value = value * 2 - 0.5;
        }
        if (spread == Spread::flat) point[2] = point[0];
    }
    return points;
}

/// Copies of a set in the unit cube, so many along each axis.
inline Places stacked(const Places& tile, const std::array<int, 3>& copies) {
    Places points;
    for (int z = 0; z < copies[2]; ++z) {
        for (int y = 0; y < copies[1]; ++y) {
            for (int x = 0; x < copies[0]; ++x) {
                for (const Place& at : tile) points.push_back({at[0] + x, at[1] + y, at[2] + z});
            }
        }
    }
    return points;
}

/// Triangles that share no vertices, as in an STL file.
struct Soup {
    Places vertices;
    std::vector<Triangle> triangles;

    Soup& add(const Place& a, const Place& b, const Place& c) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        for (const Place& corner : {a, b, c}) vertices.push_back(corner);
        triangles.push_back({first, first + 1, first + 2});
        return *this;
    }

    Soup& add(const Place& a, const Place& b, const Place& c, const Place& d) {
        return add(a, b, c).add(a, c, d);
    }

    /// Its normals point out. With `low` and `high` swapped they point in.
    Soup& add(const Box3& box) {
        const auto at = [&](int index) {
            return Place{(index & 1 ? box.high : box.low)[0], (index & 2 ? box.high : box.low)[1],
                         (index & 4 ? box.high : box.low)[2]};
        };
        constexpr std::array<std::array<int, 4>, 6> faces{
            {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}};
        for (const auto& [a, b, c, d] : faces) add(at(a), at(b), at(c), at(d));
        return *this;
    }

    [[nodiscard]] Mesh mesh() const {
        return {cloud_of(vertices), triangles.data(), triangles.size()};
    }

    /// The inside, if the mesh is convex and its normals point out.
    [[nodiscard]] Convex inside(double inset) const {
        Convex region;
        for (const auto& [a, b, c] : triangles) {
            const Place& first = vertices[a];
            region.add_wall(cross(minus(vertices[b], first), minus(vertices[c], first)), first,
                            inset);
        }
        return region;
    }

    [[nodiscard]] double largest_gap_on(const Places& points) const {
        double largest = 0;
        for (const auto& [a, b, c] : triangles) {
            const Convex face = Convex::triangle(vertices[a], vertices[b], vertices[c]);
            largest = std::max(largest, face.largest_gap(points));
        }
        return largest;
    }
};

}  // namespace dartfield::test
