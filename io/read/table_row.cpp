#include "io/read/table_row.hpp"

#include <algorithm>
#include <array>

#include "io/read/table_number.hpp"
#include "io/text.hpp"

namespace dartfield::io {
namespace {

bool is_bracketed(std::string_view field) {
    return field.starts_with('(') || field.starts_with('[');
}

}  // namespace

bool is_blank(std::string_view line) {
    return std::ranges::all_of(
        line, [](char c) { return is_space(c) || c == ',' || c == ';' || c == '"'; });
}

bool is_comment(std::string_view line) {
    line = trim(line);
    if (!line.starts_with('#')) return line.starts_with("//") || line.starts_with('%');
    const std::string_view word = line.substr(0, line.find_first_of(" \t,;"));
    const bool shouts = word.size() > 3 && (word.ends_with('!') || word.ends_with('?'));
    return !shouts && word != "#N/A";
}

std::optional<TableRow> as_row_of(std::string_view line, std::size_t width,
                                  std::size_t number_column) {
    for (const char separator : separators) {
        TableRow row(line, separator);
        if (row.fields.size() == width && is_number(row.fields[number_column])) return row;
    }
    return std::nullopt;
}

std::optional<TableRow> as_numbers(std::string_view line) {
    // Among bare numbers, tabs and spaces mix freely, unless two tabs leave an empty cell.
    TableRow words(line, whitespace);
    const bool bare = words.fields.size() >= 2 && std::ranges::all_of(words.fields, is_number);
    if (bare && words.fields.size() >= TableRow(trim(line), '\t').fields.size()) return words;

    for (const char separator : separators) {
        TableRow row(line, separator);
        if (row.fields.size() >= 2 && is_number(row.fields[0]) && is_number(row.fields[1]))
            return row;
    }
    return std::nullopt;
}

std::optional<TableRow> as_header(std::string_view line) {
    if (is_comment(line))
        line.remove_prefix(std::min(line.find_first_not_of("#/% \t"), line.size()));
    for (const char separator : separators) {
        TableRow row(line, separator);
        if (separator == whitespace) {
            // "columns: x [m] y [m]" names two columns.
            std::erase_if(row.fields, [](std::string_view word) {
                return is_bracketed(word) || word.ends_with(':');
            });
        }
        const std::vector<std::size_t> x = columns_named(row.fields, "x");
        const std::vector<std::size_t> y = columns_named(row.fields, "y");
        if (x.empty() || y.empty()) continue;
        // "x and y" is prose.
        if (separator != whitespace || x[0] + 1 == y[0] || y[0] + 1 == x[0]) return row;
    }
    return std::nullopt;
}

std::vector<std::size_t> columns_named(const Fields& names, std::string_view axis) {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < names.size(); ++column) {
        const std::string_view name = names[column].substr(0, names[column].find_first_of("(["));
        if (lower_case(trim(name)) == axis) columns.push_back(column);
    }
    return columns;
}

bool is_unit(std::string_view field) {
    constexpr std::array units{"-",  "m",  "mm", "cm", "km", "um",
                               "µm", "nm", "in", "ft", "px", "deg"};
    // Accountants write -2.5 as (2.5).
    if (is_bracketed(field)) return field.find_first_of("0123456789") == std::string_view::npos;
    return std::ranges::find(units, lower_case(field)) != units.end();
}

bool is_summary_label(std::string_view field) {
    constexpr std::array<std::string_view, 6> labels{"total", "totals",  "grand total",
                                                     "sum",   "average", "mean"};
    return std::ranges::find(labels, lower_case(field)) != labels.end();
}

}  // namespace dartfield::io
