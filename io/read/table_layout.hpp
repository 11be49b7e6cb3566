// Works out from the top of a text table where its rows start and what their columns are.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "io/read/fields.hpp"
#include "io/read/input_file.hpp"

namespace dartfield::io {

/// Its views point into the file.
struct TableLayout {
    char separator = ',';
    /// The fields that a row has.
    std::size_t width = 2;
    /// The columns of x, y and, if there is one, z.
    std::vector<std::size_t> axis_columns{0, 1};
    /// What a header calls each column. Without one, they are taken in order.
    Fields names{};
    /// The line that set the width: the header, or else the first row.
    std::string_view model{};
    /// A line above the rows that holds only their number, as scanners and PSA write; or empty.
    std::string_view count_line{};
    /// From the first row to the end of the file.
    std::string_view rows{};

    [[nodiscard]] bool named() const { return !names.empty(); }
};

/// Throws `InvalidRequest` if the file has text but no table, or its columns are in doubt.
[[nodiscard]] TableLayout find_table_layout(const InputFile& file);

}  // namespace dartfield::io
