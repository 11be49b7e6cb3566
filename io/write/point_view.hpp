// Points of either coordinate type, so that each format is written once.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "dartfield/request.hpp"

namespace dartfield::io {

class PointView {
public:
    template <Coordinate Real>
    explicit PointView(std::span<const Point2<Real>> points)
        : data_(points.data()), size_(points.size()), float32_(std::same_as<Real, float>) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool float32() const { return float32_; }

    /// Floats are widened, and so printed with the digits of a double. Their own shortest form
    /// would be another number to a reader that parses float64, and could break the spacing.
    [[nodiscard]] Point2<double> operator[](std::size_t index) const {
        if (!float32_) return static_cast<const Point2<double>*>(data_)[index];
        const auto [x, y] = static_cast<const Point2<float>*>(data_)[index];
        return {x, y};
    }

    /// The coordinates as they lie in memory.
    [[nodiscard]] std::string_view bytes() const {
        const std::size_t point_size = float32_ ? sizeof(Point2<float>) : sizeof(Point2<double>);
        return {static_cast<const char*>(data_), size_ * point_size};
    }

private:
    const void* data_;
    std::size_t size_;
    bool float32_;
};

}  // namespace dartfield::io
