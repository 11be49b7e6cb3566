// What a call gives back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <utility>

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

/// Where a call writes what else it knows of each point. Either may be null. They are in the same
/// kind of memory as the points, with room for as many.
template <Coordinate Real>
struct Columns {
    /// Two points are at least the mean of their radii apart, unless a table of distances between
    /// classes says otherwise.
    Real* radii = nullptr;
    /// Indices into `Options::classes`; 0 if there are none.
    std::uint8_t* classes = nullptr;
};

struct FreeMemory {
    void operator()(void* memory) const { std::free(memory); }
};

/// Owns a result in host memory: a move-only contiguous range, packed as x0 y0 x1 y1 ...
template <Coordinate Real>
class Points {
public:
    using Storage = std::unique_ptr<Point2<Real>, FreeMemory>;

    Points() = default;
    /// The columns lie in `storage`, after the points.
    Points(Storage storage, const Summary& summary, Columns<Real> columns = {})
        : storage_(std::move(storage)), summary_(summary), columns_(columns) {}

    [[nodiscard]] const Summary& summary() const { return summary_; }
    [[nodiscard]] std::size_t size() const { return storage_ ? summary_.count : 0; }
    [[nodiscard]] bool empty() const { return size() == 0; }

    /// As in `Columns`. Empty unless the request has a density map, a spacing map or classes.
    [[nodiscard]] std::span<const Real> radii() const {
        return {columns_.radii, columns_.radii ? size() : 0};
    }
    /// Empty unless the request has classes.
    [[nodiscard]] std::span<const std::uint8_t> classes() const {
        return {columns_.classes, columns_.classes ? size() : 0};
    }

    [[nodiscard]] Point2<Real>* data() { return storage_.get(); }
    [[nodiscard]] Point2<Real>* begin() { return data(); }
    [[nodiscard]] Point2<Real>* end() { return data() + size(); }
    [[nodiscard]] Point2<Real>& operator[](std::size_t index) { return data()[index]; }

    [[nodiscard]] const Point2<Real>* data() const { return storage_.get(); }
    [[nodiscard]] const Point2<Real>* begin() const { return data(); }
    [[nodiscard]] const Point2<Real>* end() const { return data() + size(); }
    [[nodiscard]] const Point2<Real>& operator[](std::size_t index) const { return data()[index]; }

private:
    Storage storage_;
    Summary summary_;
    Columns<Real> columns_;
};

}  // namespace dartfield
