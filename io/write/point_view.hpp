// Points of either coordinate type, with their columns, so that each format is written once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "dartfield/io.hpp"

namespace dartfield::io {

class PointView {
public:
    /// A column that is not empty must be as long as the points.
    template <Coordinate Real>
    PointView(std::span<const Point2<Real>> points, const WriteColumns<Real>& columns)
        : data_(points.data()),
          radii_(columns.radii.empty() ? nullptr : columns.radii.data()),
          classes_(columns.classes),
          size_(points.size()),
          float32_(std::same_as<Real, float>) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool float32() const { return float32_; }
    [[nodiscard]] bool has_radii() const { return radii_ != nullptr; }
    [[nodiscard]] bool has_classes() const { return !classes_.empty(); }

    /// Floats are widened, and so printed with the digits of a double. Their own shortest form
    /// would be another number to a reader that parses float64, and could break the spacing.
    [[nodiscard]] Point2<double> operator[](std::size_t index) const {
        if (!float32_) return static_cast<const Point2<double>*>(data_)[index];
        const auto [x, y] = static_cast<const Point2<float>*>(data_)[index];
        return {x, y};
    }
    [[nodiscard]] double radius(std::size_t index) const {
        if (!float32_) return static_cast<const double*>(radii_)[index];
        return static_cast<const float*>(radii_)[index];
    }
    [[nodiscard]] std::uint8_t class_of(std::size_t index) const { return classes_[index]; }

    /// The coordinates as they lie in memory.
    [[nodiscard]] std::string_view bytes() const {
        const std::size_t point_size = float32_ ? sizeof(Point2<float>) : sizeof(Point2<double>);
        return {static_cast<const char*>(data_), size_ * point_size};
    }

private:
    const void* data_;
    const void* radii_;
    std::span<const std::uint8_t> classes_;
    std::size_t size_;
    bool float32_;
};

}  // namespace dartfield::io
