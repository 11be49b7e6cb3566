// Fits the columns of an input file to the format that they are copied to.
#pragma once

#include <string>
#include <vector>

#include "dartfield/io.hpp"
#include "io/column.hpp"
#include "io/read/file_points.hpp"

namespace dartfield::io {

struct FittedColumns {
    /// With `index` last, where the format names its columns.
    std::vector<Column> columns;
    /// The names of those that the format cannot hold.
    std::vector<std::string> left_out;
};

/// For these rows, which must exist, and a data format.
[[nodiscard]] FittedColumns fit_columns(const FilePoints& points, RowIndices rows, Format format);

}  // namespace dartfield::io
