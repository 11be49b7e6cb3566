// What the reader of any format of points gives.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "dartfield/io.hpp"
#include "io/cloud_point.hpp"
#include "io/column.hpp"
#include "io/read/input_file.hpp"

namespace dartfield::io {

using RowIndices = std::span<const std::uint64_t>;

/// It may point into its file, which must outlive it.
struct FilePoints {
    /// Every coordinate is finite.
    Cloud cloud{};
    /// Owns the coordinates, unless they are the file's own bytes.
    std::shared_ptr<const void> storage{};
    /// As `PointCloud::float32`.
    bool declares_float32 = false;
    /// The coordinates were parsed as doubles, but are declared as float32 and have no more digits.
    bool fits_float32 = false;
    /// The other columns are of the coordinates' type, and belong with them in one array.
    bool is_array = false;
    /// Reads the other columns of these rows. As a rule few are wanted, so this waits for them.
    std::function<std::vector<Column>(RowIndices)> other_columns = nullptr;

    template <Coordinate Real>
    void own(std::vector<Real> coordinates, std::size_t dimension) {
        const auto owned = std::make_shared<const std::vector<Real>>(std::move(coordinates));
        cloud = {.data = owned->data(),
                 .count = owned->size() / dimension,
                 .dimension = static_cast<int>(dimension),
                 .is_float32 = std::same_as<Real, float>};
        storage = owned;
    }

    [[nodiscard]] double at(std::size_t index, int axis) const {
        return coordinate_of(cloud, index, axis);
    }
};

struct PointTable::State {
    explicit State(const std::filesystem::path& path, bool may_map = true) : file(path, may_map) {}

    InputFile file;
    FilePoints points;
};

}  // namespace dartfield::io
