// Meshes, volumes and judgements for the sampler's tests in space.
#pragma once

#include <cmath>
#include <numbers>
#include <vector>

#include "tests/analysis/shapes.hpp"
#include "tests/sampler/subject.hpp"

namespace dartfield::test {

/// Two triangles for each cell of a grid over `place(u, v)`, where both run from 0 to 1.
template <typename PlaceAt>
Soup sheet(int columns, int rows, PlaceAt place) {
    Soup soup;
    const auto at = [&](int column, int row) {
        return place(static_cast<double>(column) / columns, static_cast<double>(row) / rows);
    };
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            soup.add(at(column, row), at(column + 1, row), at(column + 1, row + 1),
                     at(column, row + 1));
        }
    }
    return soup;
}

inline Soup flat_square(int columns, int rows) {
    return sheet(columns, rows, [](double u, double v) { return Place{u, v, 0}; });
}

/// Closed, about 2 across, and nowhere flat. It calls no function that libraries round differently.
inline Soup ring(int columns, int rows, Place centre = {}) {
    const auto circle = [](double turn) {
        const auto wave = [](double phase) { return 4 * std::abs(std::fmod(phase, 1) - 0.5) - 1; };
        const double x = wave(turn);
        const double y = wave(std::fmod(turn, 1) + 0.75);
        return Point2<double>{x / std::sqrt(x * x + y * y), y / std::sqrt(x * x + y * y)};
    };
    return sheet(columns, rows, [&](double u, double v) {
        const Point2<double> around = circle(u);
        const Point2<double> over = circle(v);
        const double out = 0.7 + 0.3 * over[0];
        return Place{centre[0] + out * around[0], centre[1] + out * around[1],
                     centre[2] + 0.3 * over[1] + 0.2 * around[0] * around[1]};
    });
}

template <typename ValueAt>
std::vector<float> at_vertices(const Soup& soup, ValueAt value_at) {
    std::vector<float> values;
    values.reserve(soup.vertices.size());
    for (const Place& vertex : soup.vertices)
        values.push_back(static_cast<float>(value_at(vertex)));
    return values;
}

struct Volume {
    std::array<int, 3> size;
    std::vector<float> values;

    template <typename ValueAt>
    Volume(std::array<int, 3> its_size, ValueAt value_at) : size(its_size) {
        for (int z = 0; z < size[2]; ++z) {
            for (int y = 0; y < size[1]; ++y) {
                for (int x = 0; x < size[0]; ++x)
                    values.push_back(static_cast<float>(value_at(x, y, z)));
            }
        }
    }

    [[nodiscard]] Map map() const {
        return {.data = values.data(), .width = size[0], .height = size[1], .layers = size[2]};
    }
};

template <Coordinate Real>
bool same_rows(const Points<Real, 3>& a, const Points<Real, 3>& b) {
    return a.summary().radius == b.summary().radius && same_bytes(a, b) &&
           same_bytes(a.radii(), b.radii()) && same_bytes(a.faces(), b.faces()) &&
           same_bytes(a.uv(), b.uv()) && same_bytes(a.normals(), b.normals());
}

/// Samples on the subject. Another backend must give the CPU's bytes.
template <Coordinate Real = double>
Points<Real, 3> sample_on_subject(const Domain3& domain, const Options& options) {
    static Sampler sampler = subject_sampler();
    Points<Real, 3> points = sampler.sample<Real>(domain, on_subject(options));
    REQUIRE(points.summary().backend == subject_backend());
    if (subject_backend() != Backend::cpu)
        REQUIRE(same_rows(points, sample<Real>(domain, on_cpu(options))));
    return points;
}

/// The same, and requires the points to be in the domain, spaced and, where that is promised,
/// maximal.
template <Coordinate Real = double>
Points<Real, 3> sample_and_judge_3d(const Domain3& domain, const Options& options) {
    Points<Real, 3> points = sample_on_subject<Real>(domain, options);
    const double radius = points.summary().radius;
    const CheckOptions3 rules{.radius = radius,
                              .periodic = options.boundary == Boundary::periodic,
                              .rim = options.boundary == Boundary::open ? 1.001 * radius : 0,
                              .fixed = options.fixed_3d,
                              .faces = points.faces()};
    CheckReport3 report = check(cloud_of(points), domain, rules);
    REQUIRE(report.outside == 0);
    REQUIRE(report.too_close == 0);

    const auto* const surface = std::get_if<Surface>(&domain);
    const bool is_thinned = options.density || (surface != nullptr && surface->density != nullptr);
    if (options.count || options.mask || is_thinned) return points;
    if (const auto* const solid = std::get_if<Solid>(&domain); solid && solid->inset > 0) {
        // An inset may leave nothing, or slivers that are narrower than a site.
        if (points.empty()) return points;
        report = check(cloud_of(points),
                       Solid{solid->mesh, solid->inset + 2e-4 * radius, solid->box}, rules);
    }
    CAPTURE(report.gap_place);
    REQUIRE(report.largest_gap <= 1.001 * radius);
    return points;
}

}  // namespace dartfield::test
