// Vectors and bounding boxes in D dimensions, as the checker needs them.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>

namespace dartfield::analysis {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

template <std::size_t D>
using Vec = std::array<double, D>;
using Vec3 = Vec<3>;

template <std::size_t D, typename Operation>
constexpr Vec<D> combined(Vec<D> a, const Vec<D>& b, Operation operation) {
    for (std::size_t axis = 0; axis < D; ++axis) a[axis] = operation(a[axis], b[axis]);
    return a;
}

template <std::size_t D>
constexpr Vec<D> filled(double value) {
    Vec<D> vector{};
    vector.fill(value);
    return vector;
}

template <std::size_t D>
Vec<D> operator+(const Vec<D>& a, const Vec<D>& b) {
    return combined(a, b, std::plus());
}

template <std::size_t D>
Vec<D> operator-(const Vec<D>& a, const Vec<D>& b) {
    return combined(a, b, std::minus());
}

template <std::size_t D>
Vec<D> operator*(const Vec<D>& a, double factor) {
    return combined(a, filled<D>(factor), std::multiplies());
}

template <std::size_t D>
Vec<D> lower(const Vec<D>& a, const Vec<D>& b) {
    return combined(a, b, [](double x, double y) { return std::min(x, y); });
}

template <std::size_t D>
Vec<D> upper(const Vec<D>& a, const Vec<D>& b) {
    return combined(a, b, [](double x, double y) { return std::max(x, y); });
}

template <std::size_t D>
double dot(const Vec<D>& a, const Vec<D>& b) {
    double sum = a[0] * b[0];
    for (std::size_t axis = 1; axis < D; ++axis) sum += a[axis] * b[axis];
    return sum;
}

template <std::size_t D>
double squared(const Vec<D>& a) {
    return dot(a, a);
}

template <std::size_t D>
double length(const Vec<D>& a) {
    return std::sqrt(squared(a));
}

/// Above 0 where `place` is nearer to `rival` than to `owner`, and linear in it.
template <std::size_t D>
double lead(const Vec<D>& rival, const Vec<D>& owner, const Vec<D>& place) {
    return dot(rival - owner, place * 2 - rival - owner);
}

/// A closed box. The default holds nothing.
template <std::size_t D>
struct Bounds {
    Vec<D> low = filled<D>(infinity);
    Vec<D> high = filled<D>(-infinity);

    [[nodiscard]] Vec<D> size() const { return high - low; }
    [[nodiscard]] Vec<D> middle() const { return (low + high) * 0.5; }
    [[nodiscard]] double longest_side() const { return std::ranges::max(size()); }
    [[nodiscard]] std::size_t longest_axis() const {
        const Vec<D> sides = size();
        return std::ranges::max_element(sides) - sides.begin();
    }
    /// Each bit of the index picks the high end of one axis.
    [[nodiscard]] Vec<D> corner(std::size_t index) const {
        Vec<D> place = low;
        for (std::size_t axis = 0; axis < D; ++axis) {
            if (index >> axis & 1) place[axis] = high[axis];
        }
        return place;
    }
    [[nodiscard]] Vec<D> clamp(const Vec<D>& place) const { return lower(upper(place, low), high); }
    /// The copy of a place that lies inside, if the box tiles space.
    [[nodiscard]] Vec<D> wrapped(Vec<D> place) const {
        for (std::size_t axis = 0; axis < D; ++axis) {
            if (low[axis] <= place[axis] && place[axis] < high[axis]) continue;
            const double rest = std::fmod(place[axis] - low[axis], size()[axis]);
            place[axis] = rest + (rest < 0 ? high[axis] : low[axis]);
        }
        return place;
    }

    [[nodiscard]] Bounds grown(double margin) const {
        return {low - filled<D>(margin), high + filled<D>(margin)};
    }
    [[nodiscard]] Bounds joined(const Bounds& other) const {
        return {lower(low, other.low), upper(high, other.high)};
    }
    [[nodiscard]] Bounds cropped(const Bounds& other) const {
        return {upper(low, other.low), lower(high, other.high)};
    }

    [[nodiscard]] bool meets(const Bounds& other) const {
        return std::ranges::max(upper(low - other.high, other.low - high)) <= 0;
    }
    [[nodiscard]] bool holds(const Vec<D>& place) const { return meets({place, place}); }
    /// As if the box were half-open, like that of a request.
    [[nodiscard]] bool owns(const Vec<D>& place) const {
        return holds(place) && std::ranges::min(high - place) > 0;
    }
    [[nodiscard]] bool surrounds(const Bounds& other) const {
        return std::ranges::min(lower(other.low - low, high - other.high)) > 0;
    }
};

/// Where gaps are sought: a box, or the torus that it folds into.
template <std::size_t D>
struct Domain {
    Bounds<D> bounds;
    bool periodic = false;
    /// If set, only the places in the box that it accepts.
    std::function<bool(const Vec<D>&)> admits = nullptr;
};

}  // namespace dartfield::analysis
