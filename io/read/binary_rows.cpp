#include "io/read/binary_rows.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <variant>

#include "io/chunks.hpp"
#include "sampler/host_memory.hpp"

namespace dartfield::io {
namespace {

/// Whether each row holds x, y and z side by side, as this machine would.
template <Coordinate Real>
bool holds_native_points(const BinaryRows& rows) {
    for (std::size_t axis = 0; axis < rows.axes.size(); ++axis) {
        const BinaryField& field = rows.axes[axis];
        if (field.type != &real_type(std::same_as<Real, float>)) return false;
        if (field.offset != rows.axes[0].offset + axis * sizeof(Real)) return false;
    }
    return rows.order == std::endian::native;
}

template <Coordinate Real, std::size_t Dimension>
FilePoints read_as(const InputFile& file, const BinaryRows& rows, int threads) {
    using Point = std::array<Real, Dimension>;
    const char* const first = rows.at(0, rows.axes[0]);
    const std::size_t stride = rows.stride;
    const bool is_native = holds_native_points<Real>(rows);
    const bool is_aligned = (reinterpret_cast<std::uintptr_t>(first) | stride) % sizeof(Real) == 0;

    FilePoints points{.cloud = {.data = first,
                                .count = rows.count,
                                .dimension = Dimension,
                                .is_float32 = std::same_as<Real, float>,
                                .point_bytes = stride}};
    Point* copy = nullptr;
    if (!is_native || !is_aligned || stride < sizeof(Point)) {
        detail::HostMemory memory = detail::allocate_host(rows.count * sizeof(Point));
        points.cloud.data = copy = static_cast<Point*>(memory.get());
        points.cloud.point_bytes = 0;
        points.storage = std::move(memory);
    }

    const auto read_chunk = [&, first, stride, is_native, copy](Chunk chunk, std::monostate) {
        for (std::size_t row = chunk.begin; row < chunk.end; ++row) {
            for (std::size_t axis = 0; axis < Dimension; ++axis) {
                const Real value = is_native
                                       ? load_as<Real>(first + row * stride + axis * sizeof(Real),
                                                       std::endian::native)
                                       : static_cast<Real>(rows.load(row, rows.axes[axis]));
                if (!std::isfinite(value)) refuse_not_finite(file, row, value);
                if (copy) copy[row][axis] = value;
            }
        }
    };
    // Several huge pages each, so that two threads seldom wait on the same page fault.
    constexpr std::size_t rows_per_chunk = std::size_t{1} << 20;
    for_each_chunk<std::monostate>({rows.count, rows_per_chunk, threads}, read_chunk,
                                   [](std::monostate) {});
    return points;
}

template <Coordinate Real>
FilePoints read_as(const InputFile& file, const BinaryRows& rows, int threads) {
    return rows.axes.size() == 3 ? read_as<Real, 3>(file, rows, threads)
                                 : read_as<Real, 2>(file, rows, threads);
}

}  // namespace

FilePoints read_binary_points(const InputFile& file, const BinaryRows& rows, int threads) {
    const auto is_float32 = [](const BinaryField& field) { return field.type->is_float32(); };
    FilePoints points = std::ranges::all_of(rows.axes, is_float32)
                            ? read_as<float>(file, rows, threads)
                            : read_as<double>(file, rows, threads);
    points.declares_float32 = is_float32(rows.axes[0]) && is_float32(rows.axes[1]);
    return points;
}

void refuse_not_finite(const InputFile& file, std::size_t index, double value) {
    file.refuse(fmt::format(
        "the point at index {} holds {}, which is not a finite number; remove it", index, value));
}

}  // namespace dartfield::io
