#include "io/read/table_layout.hpp"

#include <algorithm>
#include <optional>

#include "io/column.hpp"
#include "io/read/lines.hpp"
#include "io/read/table_number.hpp"
#include "io/read/table_row.hpp"
#include "io/text.hpp"

namespace dartfield::io {
namespace {

std::string_view from_line_on(const InputFile& file, std::string_view line) {
    return file.bytes().substr(line.data() - file.bytes().data());
}

TableLayout named_layout(const InputFile& file, const TableRow& header, char separator,
                         std::string_view rows) {
    TableLayout layout{.separator = separator,
                       .width = header.fields.size(),
                       .axis_columns = {},
                       .names = header.fields,
                       .model = header.line,
                       .rows = rows};
    for (const std::string_view axis : axis_names) {
        const std::vector<std::size_t> columns = columns_named(header.fields, axis);
        if (columns.size() > 1) {
            file.refuse_at(header.line, fmt::format("two columns are named {}; rename one", axis));
        }
        if (!columns.empty()) layout.axis_columns.push_back(columns[0]);
    }

    Lines lines(rows);
    const TableRow below(lines.next(), separator);
    const auto holds_unit = [&](std::size_t column) {
        return column < below.fields.size() && is_unit(below.fields[column]);
    };
    if (std::ranges::all_of(layout.axis_columns, holds_unit)) layout.rows = lines.rest();
    return layout;
}

/// Refuses a line above an unnamed table that may be its header or its damaged first row.
void require_title(const InputFile& file, std::string_view title, const TableRow& first) {
    TableRow row(title, first.separator);
    drop_empty_tail(row.fields);
    Fields columns = first.fields;
    drop_empty_tail(columns);
    // A title in words may well hold one number, as "Scan 3" does.
    const int numbers_allowed = first.separator == whitespace && !is_number(row.fields[0]) ? 1 : 0;
    if (row.fields.size() == columns.size() ||
        std::ranges::count_if(row.fields, is_number) > numbers_allowed) {
        file.refuse_at(title, fmt::format("{} is neither a row of numbers nor a header that names "
                                          "x and y; correct it, or put # before it",
                                          excerpt(title)));
    }
}

/// pandas heads the columns of a bare array with their positions, which look like a point.
void refuse_numbered_columns(const InputFile& file, std::string_view rows) {
    Lines lines(rows);
    const std::string_view first = lines.next();
    if ((first == "0,1" || first == "0,1,2") && lines.next().find('.') != std::string_view::npos) {
        file.refuse_at(first, fmt::format("{} could be a point or the numbers of the columns; "
                                          "start the file with a header that names x and y",
                                          excerpt(first)));
    }
}

TableLayout unnamed_layout(const InputFile& file, const TableRow& first,
                           const std::vector<std::string_view>& titles) {
    TableLayout layout{.separator = first.separator,
                       .width = first.fields.size(),
                       .model = first.line,
                       .rows = from_line_on(file, first.line)};
    if (layout.width > 2 && is_number(first.fields[2])) layout.axis_columns.push_back(2);

    refuse_numbered_columns(file, layout.rows);
    for (const std::string_view title : titles) {
        if (layout.count_line.empty() && parse<std::size_t>(trim(title))) {
            layout.count_line = trim(title);
        } else {
            require_title(file, title, first);
        }
    }
    return layout;
}

/// A comment that names x and y is the header only if the row below it has the same shape.
std::optional<TableLayout> layout_from_comment(const InputFile& file, const TableRow& comment,
                                               std::string_view line) {
    const std::size_t x_column = columns_named(comment.fields, "x")[0];
    const auto row = as_row_of(line, comment.fields.size(), x_column);
    if (!row) return std::nullopt;
    return named_layout(file, comment, row->separator, from_line_on(file, line));
}

}  // namespace

TableLayout find_table_layout(const InputFile& file) {
    constexpr std::size_t most_titles = 100;
    std::vector<std::string_view> titles;
    std::optional<TableRow> commented_header;

    for (Lines lines(file.text()); !lines.done() && titles.size() <= most_titles;) {
        const std::string_view line = lines.next();
        if (is_blank(line)) continue;
        const std::optional<TableRow> header = as_header(line);
        if (is_comment(line)) {
            if (header) commented_header = header;
            continue;
        }
        if (header) return named_layout(file, *header, header->separator, lines.rest());
        if (commented_header) {
            if (auto layout = layout_from_comment(file, *commented_header, line)) return *layout;
        }
        if (const auto first = as_numbers(line)) return unnamed_layout(file, *first, titles);
        titles.push_back(line);
    }
    if (titles.empty()) return {};
    file.refuse_at(titles[0],
                   fmt::format("{} is followed by no table; save UTF-8 text with columns named x "
                               "and y, or rows that start with those two numbers",
                               excerpt(titles[0])));
}

}  // namespace dartfield::io
