// Tells the lines of a text table apart: blanks, comments, numbers, names and units.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "io/read/fields.hpp"

namespace dartfield::io {

/// In the order tried: a comma may also be a decimal mark, and a space may be padding.
inline constexpr std::array separators{';', '\t', ',', whitespace};

struct TableRow {
    TableRow(std::string_view text, char split_at) : line(text), separator(split_at) {
        split_fields(line, separator, fields);
    }

    std::string_view line;
    char separator;
    Fields fields;
};

/// Whether the line holds nothing but separators, as a spreadsheet's empty row does.
[[nodiscard]] bool is_blank(std::string_view line);

/// Whether the line starts with #, // or %. A spreadsheet's error, such as #N/A, is a value.
[[nodiscard]] bool is_comment(std::string_view line);

/// The row, if some separator gives it `width` fields and a number in the given column.
[[nodiscard]] std::optional<TableRow> as_row_of(std::string_view line, std::size_t width,
                                                std::size_t number_column);

/// The row, if some separator makes it start with two numbers.
[[nodiscard]] std::optional<TableRow> as_numbers(std::string_view line);

/// The row, if some separator makes it name columns x and y. It may be a comment.
[[nodiscard]] std::optional<TableRow> as_header(std::string_view line);

/// The columns named `axis`, in any letter case and with any unit, as in "X [m]".
[[nodiscard]] std::vector<std::size_t> columns_named(const Fields& names, std::string_view axis);

/// Whether the field is a unit of length or angle, any word in brackets, or a dash for no unit.
[[nodiscard]] bool is_unit(std::string_view field);

/// Whether the field is a word, such as "Total", that heads a row of sums under a spreadsheet.
[[nodiscard]] bool is_summary_label(std::string_view field);

}  // namespace dartfield::io
