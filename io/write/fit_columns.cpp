#include "io/write/fit_columns.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <set>

#include "io/text.hpp"
#include "io/write/formats.hpp"

namespace dartfield::io {
namespace {

/// Whether the text is a name made of digits, which a number would not give back: "007", or more
/// digits than a double holds.
bool is_code(std::string_view text) {
    constexpr std::uint64_t largest_exact = std::uint64_t{1} << 53;
    if (text.starts_with('-')) text.remove_prefix(1);
    if (text.size() < 2 || text.find_first_not_of("0123456789") != std::string_view::npos) {
        return false;
    }
    return text.starts_with('0') ||
           parse<std::uint64_t>(text).value_or(largest_exact + 1) > largest_exact;
}

/// An empty cell is NaN.
std::optional<Column> parse_column(const Column& text, std::size_t count, const ScalarType& type) {
    Column numbers(text.name, &type);
    std::array<char, sizeof(double)> value{};
    for (std::size_t row = 0; row < count; ++row) {
        const std::string_view cell = text[row];
        if (is_code(cell) || !type.parse(cell.empty() ? "nan" : cell, value.data())) {
            return std::nullopt;
        }
        numbers.add({value.data(), type.size});
    }
    return numbers;
}

/// The column in the first type that holds all its cells, or as it is if none does.
Column as_numbers(Column text, std::size_t count) {
    // Viewers show colours only if they are bytes.
    constexpr std::array<std::string_view, 4> colours{"red", "green", "blue", "alpha"};
    const bool is_colour = std::ranges::count(colours, lower_case(text.name)) > 0;
    for (const std::string_view type : {"u1", "i4", "f8"}) {
        if (type == "u1" && !is_colour) continue;
        if (auto numbers = parse_column(text, count, *find_scalar_type(type))) {
            return std::move(*numbers);
        }
    }
    return text;
}

bool can_hold(Format format, const Column& column, const FilePoints& points) {
    if (format == Format::ply) return !column.is_text();
    // Without a header, a third column would be read as z.
    if (format == Format::xyz) return column.is_number() && points.cloud.dimension == 3;
    if (format == Format::npy) return points.is_array;
    return names_columns(format);
}

/// Gives each column a name that is its own and that the format can hold.
void settle_names(std::vector<Column>& columns, Format format) {
    std::set<std::string> taken{"x", "y", "z", "index"};
    for (Column& column : columns) {
        if (format == Format::ply) {
            std::ranges::replace_if(
                column.name, [](unsigned char c) { return c <= ' ' || c == '"'; }, '_');
        }
        const std::string stem = column.name;
        // The count of names taken is a suffix that few can share, however many columns clash.
        for (std::size_t suffix = 2; !taken.insert(column.name).second;
             suffix = std::max(suffix + 1, taken.size())) {
            column.name = fmt::format("{}_{}", stem, suffix);
        }
    }
}

}  // namespace

FittedColumns fit_columns(const FilePoints& points, RowIndices rows, Format format) {
    FittedColumns fitted;
    for (Column& column : points.other_columns(rows)) {
        if (column.is_text() && format != Format::csv) {
            column = as_numbers(std::move(column), rows.size());
        }
        if (can_hold(format, column, points)) {
            fitted.columns.push_back(std::move(column));
        } else {
            fitted.left_out.push_back(column.name);
        }
    }
    if (names_columns(format)) {
        settle_names(fitted.columns, format);
        // PLY has no standard type of 64 bits. The low half of each index comes first in memory.
        const bool is_narrow = points.cloud.count <= std::numeric_limits<std::uint32_t>::max();
        fitted.columns.emplace_back("index", *find_scalar_type(is_narrow ? "u4" : "u8"),
                                    rows.data(), sizeof(rows[0]));
    }
    return fitted;
}

}  // namespace dartfield::io
