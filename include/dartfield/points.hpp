// What a call gives back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <utility>

#include "dartfield/request.hpp"

namespace dartfield {

struct Summary {
    std::uint64_t count = 0;
    /// No two points are closer than this: the radius asked for, or the one chosen for a count.
    double radius = 0;
    /// The backend that did the work; never `automatic`.
    Backend backend = Backend::cpu;
    /// Wall-clock time of the call, any start-up of the backend included.
    double seconds = 0;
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
    Points(Storage storage, const Summary& summary)
        : storage_(std::move(storage)), summary_(summary) {}

    [[nodiscard]] const Summary& summary() const { return summary_; }
    [[nodiscard]] std::size_t size() const { return storage_ ? summary_.count : 0; }
    [[nodiscard]] bool empty() const { return size() == 0; }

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
};

}  // namespace dartfield
