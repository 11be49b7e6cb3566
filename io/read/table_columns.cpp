#include "io/read/table_columns.hpp"

#include <algorithm>
#include <string>

#include "io/read/fields.hpp"
#include "io/read/table_number.hpp"

namespace dartfield::io {
namespace {

/// A field of `line` without the doubling of its quotes, if it was itself in quotes.
std::string unescaped(std::string_view field, std::string_view line) {
    if (!trim(line.substr(0, field.data() - line.data())).ends_with('"')) return std::string(field);
    std::string text;
    for (std::size_t at = 0; at < field.size();
         at += field.substr(at).starts_with("\"\"") ? 2 : 1) {
        text += field[at];
    }
    return text;
}

void use_decimal_points(Column& column, std::size_t count) {
    Column numbers(column.name);
    for (std::size_t row = 0; row < count; ++row) {
        std::string cell(column[row]);
        if (!cell.empty() && !is_number(cell)) return;
        std::ranges::replace(cell, ',', '.');
        numbers.add(cell);
    }
    column = std::move(numbers);
}

}  // namespace

std::vector<Column> read_text_columns(const TableLayout& layout, RowIndices rows,
                                      const std::function<std::string_view(std::size_t)>& line_of,
                                      bool has_decimal_commas) {
    std::vector<std::size_t> positions;
    std::vector<Column> columns;
    for (std::size_t position = 0; position < layout.width; ++position) {
        if (std::ranges::count(layout.axis_columns, position) > 0) continue;
        positions.push_back(position);
        columns.emplace_back(layout.named() ? unescaped(layout.names[position], layout.model) : "");
    }
    if (columns.empty()) return columns;

    Fields fields;
    for (const std::uint64_t row : rows) {
        const std::string_view line = line_of(row);
        split_fields(line, layout.separator, fields);
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const std::size_t position = positions[column];
            columns[column].add(position < fields.size() ? unescaped(fields[position], line) : "");
        }
    }

    std::vector<Column> kept;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        Column& column = columns[index];
        // A separator at the end of each line makes no column.
        if (column.name.empty() && column.longest() == 0) continue;
        if (column.name.empty()) column.name = numbered_column(positions[index]);
        if (has_decimal_commas) use_decimal_points(column, rows.size());
        kept.push_back(std::move(column));
    }
    return kept;
}

}  // namespace dartfield::io
