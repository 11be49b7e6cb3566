// Points of either dimension and coordinate type, with their columns, so that each format is
// written once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "dartfield/io.hpp"
#include "io/column.hpp"

namespace dartfield::io {

class PointView {
public:
    /// Packed points in host memory, with the columns that a data format writes after them.
    explicit PointView(const Cloud& points, std::span<const Column> columns = {})
        : points_(points), columns_(columns) {}

    /// For a picture. A column that is not empty must be as long as the points.
    template <Coordinate Real>
    PointView(const Cloud& points, const WriteColumns<Real>& columns)
        : points_(points),
          radii_(columns.radii.empty() ? nullptr : columns.radii.data()),
          classes_(columns.classes) {}

    [[nodiscard]] const Cloud& cloud() const { return points_; }
    [[nodiscard]] std::size_t size() const { return points_.count; }
    [[nodiscard]] std::size_t dimension() const { return points_.dimension; }
    [[nodiscard]] bool float32() const { return points_.is_float32; }
    [[nodiscard]] bool has_radii() const { return radii_ != nullptr; }
    [[nodiscard]] bool has_classes() const { return !classes_.empty(); }
    [[nodiscard]] std::span<const Column> columns() const { return columns_; }

    /// Floats are widened, and so printed with the digits of a double. Their own shortest form
    /// would be another number to a reader that parses float64, and could break the spacing.
    [[nodiscard]] double coordinate(std::size_t index, std::size_t axis) const {
        return real(points_.data, index * dimension() + axis);
    }
    /// x and y.
    [[nodiscard]] Point2<double> operator[](std::size_t index) const {
        return {coordinate(index, 0), coordinate(index, 1)};
    }
    [[nodiscard]] double radius(std::size_t index) const { return real(radii_, index); }
    [[nodiscard]] std::uint8_t class_of(std::size_t index) const { return classes_[index]; }

    [[nodiscard]] std::size_t point_bytes() const {
        return dimension() * (float32() ? sizeof(float) : sizeof(double));
    }
    /// The coordinates as they lie in memory.
    [[nodiscard]] std::string_view bytes() const {
        return {static_cast<const char*>(points_.data), size() * point_bytes()};
    }

private:
    [[nodiscard]] double real(const void* values, std::size_t index) const {
        if (!float32()) return static_cast<const double*>(values)[index];
        return static_cast<const float*>(values)[index];
    }

    Cloud points_;
    std::span<const Column> columns_;
    const void* radii_ = nullptr;
    std::span<const std::uint8_t> classes_;
};

}  // namespace dartfield::io
