// A text table of the distances between classes: a square, or one triangle of it.
#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "dartfield/io.hpp"
#include "io/read/input_file.hpp"
#include "io/read/lines.hpp"
#include "io/read/table_number.hpp"
#include "io/read/table_row.hpp"
#include "io/text.hpp"

namespace dartfield::io {
namespace {

struct NumberRow {
    std::string_view line;
    /// The cells before the first number: labels, and empty ones.
    std::size_t indent = 0;
    /// NaN stands for an empty cell.
    std::vector<double> numbers{};
};

using Rows = std::vector<NumberRow>;

std::vector<std::string_view> content_lines(const InputFile& file) {
    std::vector<std::string_view> content;
    for (Lines lines(file.text()); !lines.done();) {
        const std::string_view line = lines.next();
        if (!is_blank(line) && !is_comment(line)) content.push_back(line);
    }
    return content;
}

/// The first under which some line ends in two numbers, as the longest row of a table does.
char find_separator(const std::vector<std::string_view>& lines) {
    for (const char separator : separators) {
        for (const std::string_view line : lines) {
            Fields cells = TableRow(line, separator).fields;
            drop_empty_tail(cells);
            if (cells.size() >= 2 && std::all_of(cells.end() - 2, cells.end(), is_number)) {
                return separator;
            }
        }
    }
    return ',';
}

double read_distance(const InputFile& file, std::string_view cell) {
    if (cell.empty()) return std::numeric_limits<double>::quiet_NaN();
    const double distance = parse_table_number(cell).value_or(-1);
    if (std::isfinite(distance) && distance >= 0) return distance;
    file.refuse_at(cell,
                   fmt::format("a distance is {}; give a number such as 12.5", excerpt(cell)));
}

bool is_empty_cell(double number) {
    return std::isnan(number);
}

/// Titles and a header of words hold no number, and are left out.
Rows read_rows(const InputFile& file) {
    const std::vector<std::string_view> lines = content_lines(file);
    const char separator = find_separator(lines);
    Rows rows;
    DecimalMarks marks;
    for (const std::string_view line : lines) {
        Fields cells = TableRow(line, separator).fields;
        drop_empty_tail(cells);
        const auto first = std::ranges::find_if(cells, is_number);
        if (first == cells.end() && rows.empty()) continue;
        if (first == cells.end()) {
            file.refuse_at(line, fmt::format("{} holds no distance; correct it, or put # before it",
                                             excerpt(line)));
        }

        NumberRow row{line, static_cast<std::size_t>(first - cells.begin())};
        // Between spaces, a label may be any number of words.
        if (separator == whitespace) row.indent = std::min<std::size_t>(row.indent, 1);
        for (const std::string_view cell : std::span(first, cells.end())) {
            row.numbers.push_back(read_distance(file, cell));
            marks.note(cell);
        }
        rows.push_back(std::move(row));
    }
    marks.require_unambiguous(file, separator);
    return rows;
}

bool counts_from_0_or_1(const std::vector<double>& numbers) {
    const auto breaks_count = [](double a, double b) { return b != a + 1; };
    return (numbers[0] == 0 || numbers[0] == 1) &&
           std::ranges::adjacent_find(numbers, breaks_count) == numbers.end();
}

/// Whether the classes' radii, which are also the diagonal, stand in a column before the distances.
bool is_labelled_by_radii(std::span<const NumberRow> rows, const std::vector<double>& radii) {
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const std::vector<double>& numbers = rows[index].numbers;
        if (index + 1 >= numbers.size() || numbers[index + 1] != radii[index]) return false;
    }
    return true;
}

/// Classes may be named by their numbers or their radii. Such a header has as many numbers as there
/// are rows below it, which no first row of distances has. Other numbers will not do: a symmetric
/// table that has lost its first cell looks just like one with labels.
void drop_numbered_labels(Rows& rows) {
    const std::vector<double> names = rows.front().numbers;
    if (names.size() < 2 || rows.size() != names.size() + 1) return;
    const std::span below = std::span(rows).subspan(1);
    if (!counts_from_0_or_1(names) && !is_labelled_by_radii(below, names)) return;

    const auto starts_with = [](const NumberRow& row, double name) {
        return row.numbers.size() > 1 && row.numbers[0] == name;
    };
    const auto is_too_long = [&](const NumberRow& row) {
        return row.numbers.size() > names.size();
    };
    if (std::ranges::equal(below, names, starts_with) && std::ranges::any_of(below, is_too_long)) {
        for (auto& [line, indent, numbers] : below) {
            const auto first = std::find_if_not(numbers.begin() + 1, numbers.end(), is_empty_cell);
            indent += first - numbers.begin();
            numbers.erase(numbers.begin(), first);
        }
    }
    rows.erase(rows.begin());
}

enum class Shape : std::uint8_t { square, lower_triangle, upper_triangle };

/// The first and the last row tell, and the others must agree.
Shape find_shape(const Rows& rows) {
    if (rows.front().numbers.size() == 1) return Shape::lower_triangle;
    return rows.back().numbers.size() == 1 ? Shape::upper_triangle : Shape::square;
}

/// Only empty cells, or spaces, show that a short row starts at the diagonal.
bool is_in_place(const NumberRow& row, const NumberRow& top, std::size_t first_column) {
    const bool is_spaced_out = row.line.find_first_of(",;\t") == std::string_view::npos;
    return row.indent == top.indent + (is_spaced_out ? 0 : first_column);
}

std::vector<double> fill_square(const InputFile& file, const Rows& rows) {
    const std::size_t size = rows.size();
    if (size > max_classes) {
        file.refuse(fmt::format("the table has {} rows; give one for each class, of {} at most",
                                size, max_classes));
    }
    const Shape shape = find_shape(rows);
    std::vector<double> distances(size * size);
    for (std::size_t index = 0; index < size; ++index) {
        const NumberRow& row = rows[index];
        if (std::ranges::any_of(row.numbers, is_empty_cell)) {
            file.refuse_at(row.line, "a distance is missing; fill in the empty cell");
        }
        const std::size_t begin = shape == Shape::upper_triangle ? index : 0;
        const std::size_t end = shape == Shape::lower_triangle ? index + 1 : size;
        if (row.numbers.size() != end - begin || !is_in_place(row, rows.front(), begin)) {
            file.refuse_at(row.line,
                           fmt::format("{} does not fit a table of {} rows; give a square, or a "
                                       "triangle with its diagonal, and put # before any title",
                                       excerpt(row.line), size));
        }
        for (std::size_t column = begin; column < end; ++column) {
            distances[index * size + column] = row.numbers[column - begin];
            if (shape != Shape::square)
                distances[column * size + index] = row.numbers[column - begin];
        }
    }
    return distances;
}

}  // namespace

std::vector<double> read_distances(const std::filesystem::path& path) {
    return read_file(path, [](const InputFile& file) {
        Rows rows = read_rows(file);
        if (rows.empty()) {
            file.refuse(
                "there is no table; save UTF-8 text with a row of distances for each class");
        }
        drop_numbered_labels(rows);
        return fill_square(file, rows);
    });
}

}  // namespace dartfield::io
