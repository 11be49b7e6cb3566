// What a call gives back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "dartfield/request.hpp"

namespace dartfield {

struct Summary {
    std::uint64_t count = 0;
    /// No two points are closer than this: the radius asked for, or the one chosen for a count.
    /// With a spacing map or classes, it is the least distance that they allow.
    double radius = 0;
    /// The backend that did the work; never `automatic`.
    Backend backend = Backend::cpu;
    /// Wall-clock time of the call, any start-up of the backend included.
    double seconds = 0;
};

/// Where a call writes what else it knows of each point. Any may be null. They are in the same kind
/// of memory as the points, with room for as many.
template <Coordinate Real>
struct Columns {
    /// Two points are at least the mean of their radii apart, unless a table of distances between
    /// classes says otherwise.
    Real* radii = nullptr;
    /// Indices into `Options::classes`; 0 if there are none.
    std::uint8_t* classes = nullptr;
    /// Only on a `Surface`: the index of the triangle ABC that each point lies on, its place there
    /// as `(1 - u - v) A + u B + v C`, and the triangle's unit normal.
    std::uint32_t* faces = nullptr;
    Point2<Real>* uv = nullptr;
    Point3<Real>* normals = nullptr;
};

struct FreeMemory {
    void operator()(void* memory) const { std::free(memory); }
};

/// Owns a result in host memory: a move-only contiguous range, packed as x0 y0 x1 y1 ...
template <Coordinate Real, int Dimension = 2>
class Points {
public:
    using Point = std::array<Real, Dimension>;
    using Storage = std::unique_ptr<Point, FreeMemory>;

    Points() = default;
    /// The columns lie in `storage`, after the points.
    Points(Storage storage, const Summary& summary, Columns<Real> columns = {})
        : storage_(std::move(storage)), summary_(summary), columns_(columns) {}

    [[nodiscard]] const Summary& summary() const { return summary_; }
    [[nodiscard]] std::size_t size() const { return storage_ ? summary_.count : 0; }
    [[nodiscard]] bool empty() const { return size() == 0; }

    /// As in `Columns`. Empty unless the request has a density map, a spacing map or classes.
    [[nodiscard]] std::span<const Real> radii() const { return column(columns_.radii); }
    /// Empty unless the request has classes.
    [[nodiscard]] std::span<const std::uint8_t> classes() const { return column(columns_.classes); }
    /// These three are empty unless the domain is a `Surface`.
    [[nodiscard]] std::span<const std::uint32_t> faces() const { return column(columns_.faces); }
    [[nodiscard]] std::span<const Point2<Real>> uv() const { return column(columns_.uv); }
    [[nodiscard]] std::span<const Point3<Real>> normals() const { return column(columns_.normals); }

    [[nodiscard]] Point* data() { return storage_.get(); }
    [[nodiscard]] Point* begin() { return data(); }
    [[nodiscard]] Point* end() { return data() + size(); }
    [[nodiscard]] Point& operator[](std::size_t index) { return data()[index]; }

    [[nodiscard]] const Point* data() const { return storage_.get(); }
    [[nodiscard]] const Point* begin() const { return data(); }
    [[nodiscard]] const Point* end() const { return data() + size(); }
    [[nodiscard]] const Point& operator[](std::size_t index) const { return data()[index]; }

private:
    template <typename Value>
    [[nodiscard]] std::span<const Value> column(const Value* values) const {
        return {values, values != nullptr ? size() : 0};
    }

    Storage storage_;
    Summary summary_;
    Columns<Real> columns_;
};

/// What `thin` keeps.
struct Thinned {
    /// Into the cloud: rising, or in progressive order.
    std::vector<std::uint64_t> indices;
    Summary summary;
};

}  // namespace dartfield
