// The columns of a text table that are not coordinates.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "io/column.hpp"
#include "io/read/file_points.hpp"
#include "io/read/table_layout.hpp"

namespace dartfield::io {

/// The cells of these rows, as text. Where the comma is the table's decimal mark, a column of
/// numbers gets points in its place.
[[nodiscard]] std::vector<Column> read_text_columns(
    const TableLayout& layout, RowIndices rows,
    const std::function<std::string_view(std::size_t)>& line_of, bool has_decimal_commas);

}  // namespace dartfield::io
