// Vectors and bounding boxes, as the checker needs them.
#pragma once

#include <algorithm>
#include <limits>

namespace dartfield::analysis {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

struct Vec {
    double x = 0;
    double y = 0;

    friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec operator*(Vec a, double factor) { return {a.x * factor, a.y * factor}; }
    friend double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
    friend double squared(Vec a) { return dot(a, a); }
    friend Vec min(Vec a, Vec b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
    friend Vec max(Vec a, Vec b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }
};

/// A closed rectangle. The default holds nothing.
struct Bounds {
    Vec low{infinity, infinity};
    Vec high{-infinity, -infinity};

    [[nodiscard]] Vec size() const { return high - low; }
    [[nodiscard]] Vec clamp(Vec place) const { return min(max(place, low), high); }
    [[nodiscard]] Bounds grown(double margin) const {
        return {low - Vec{margin, margin}, high + Vec{margin, margin}};
    }
    [[nodiscard]] bool meets(const Bounds& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
    [[nodiscard]] bool surrounds(const Bounds& other) const {
        return low.x < other.low.x && other.high.x < high.x && low.y < other.low.y &&
               other.high.y < high.y;
    }
};

/// Where gaps are sought: a rectangle, or the torus that it folds into.
struct Domain {
    Bounds bounds;
    bool periodic = false;
};

}  // namespace dartfield::analysis
