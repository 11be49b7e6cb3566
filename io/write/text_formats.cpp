// CSV (RFC 4180), XYZ and GeoJSON (RFC 7946). "{}" prints the shortest digits that read back as the
// same double.
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "io/text.hpp"
#include "io/write/formats.hpp"
#include "io/write/json_string.hpp"
#include "io/write/rows.hpp"

namespace dartfield::io {
namespace {

char* put(char* out, std::string_view text) {
    return std::ranges::copy(text, out).out;
}

/// The room for a row's coordinates and cells, each with its separator.
std::size_t row_room(PointView points) {
    // JSON spells a control character in six, and a cell may have quotes or brackets.
    constexpr std::size_t longest_escape = 6;
    constexpr std::size_t punctuation = 3;
    std::size_t room = points.dimension() * (longest_number + 1);
    for (const Column& column : points.columns()) {
        room += punctuation + (column.is_text()
                                   ? column.longest() * longest_escape
                                   : column.longest() / column.type().size * (longest_number + 1));
    }
    return room;
}

char* put_coordinates(char* out, PointView points, std::size_t index, char separator) {
    for (std::size_t axis = 0; axis < points.dimension(); ++axis) {
        if (axis > 0) *out++ = separator;
        out = fmt::format_to(out, FMT_COMPILE("{}"), points.coordinate(index, axis));
    }
    return out;
}

/// `put_one(bytes, out)` prints each number of the cell.
template <typename PutOne>
char* put_numbers(char* out, std::string_view cell, const ScalarType& type, char separator,
                  const PutOne& put_one) {
    for (std::size_t at = 0; at < cell.size(); at += type.size) {
        if (at > 0) *out++ = separator;
        out = put_one(&cell[at], out);
    }
    return out;
}

/// Whether a spreadsheet would compute the text, and not show it. A sign may start a number in any
/// country's spelling, or stand alone.
bool is_formula(std::string_view text) {
    text = trim(text);
    if (text.starts_with('=') || text.starts_with('@')) return true;
    if (!text.starts_with('+') && !text.starts_with('-')) return false;
    return !parse<double>(text) && text.find_first_not_of("0123456789.,% ", 1) < text.size();
}

/// Quoted if it holds anything that a reader could take for a separator.
std::string csv_field(std::string_view text) {
    const bool needs_quotes = text.find_first_of("\",;\t") != std::string_view::npos;
    std::string field(needs_quotes ? 1 : 0, '"');
    if (is_formula(text)) field += '\'';
    if (!needs_quotes) return field.append(text);
    for (const char c : text) field.append(c == '"' ? 2 : 1, c);
    return field + '"';
}

void write_table(OutputFile& file, PointView points, const WriteOptions& options, char separator) {
    const auto format_row = [=](char* out, std::size_t index) {
        out = put_coordinates(out, points, index, separator);
        for (const Column& column : points.columns()) {
            *out++ = separator;
            out = column.is_text()
                      ? put(out, csv_field(column[index]))
                      : put_numbers(out, column[index], column.type(), ' ', column.type().print);
        }
        *out++ = '\n';
        return out;
    };
    write_rows(file, points.size(), options, format_row, row_room(points));
}

char* put_json_cell(char* out, const Column& column, std::size_t index) {
    if (column.is_text()) return put(out, json_string(column[index]));
    const ScalarType& type = column.type();
    if (column.is_list()) *out++ = '[';
    out = put_numbers(out, column[index], type, ',', [&](const char* bytes, char* at) {
        return std::isfinite(type.load(bytes, std::endian::native)) ? type.print(bytes, at)
                                                                    : put(at, "null");
    });
    if (column.is_list()) *out++ = ']';
    return out;
}

}  // namespace

void write_csv(OutputFile& file, PointView points, const WriteOptions& options) {
    std::string header = points.dimension() == 3 ? "x,y,z" : "x,y";
    for (const Column& column : points.columns()) (header += ',') += csv_field(column.name);
    file.write(header + '\n');
    write_table(file, points, options, ',');
}

void write_xyz(OutputFile& file, PointView points, const WriteOptions& options) {
    write_table(file, points, options, ' ');
}

// A feature for each point rather than one MultiPoint, so that a GIS can select and label them.
void write_geojson(OutputFile& file, PointView points, const WriteOptions& options) {
    constexpr std::string_view head = "\n{\"type\":\"Feature\",\"properties\":{";
    constexpr std::string_view middle = R"(},"geometry":{"type":"Point","coordinates":[)";
    constexpr std::string_view tail = "]}}";
    std::size_t room = 1 + head.size() + middle.size() + tail.size() + row_room(points);
    std::vector<std::string> keys;
    for (const Column& column : points.columns()) {
        keys.push_back(fmt::format("{}{}:", keys.empty() ? "" : ",", json_string(column.name)));
        room += keys.back().size();
    }

    const auto format_row = [&](char* out, std::size_t index) {
        if (index > 0) *out++ = ',';
        out = put(out, head);
        for (std::size_t column = 0; column < keys.size(); ++column) {
            out = put_json_cell(put(out, keys[column]), points.columns()[column], index);
        }
        return put(put_coordinates(put(out, middle), points, index, ','), tail);
    };
    file.write(R"({"type":"FeatureCollection","features":[)");
    write_rows(file, points.size(), options, format_row, room);
    file.write("\n]}\n");
}

}  // namespace dartfield::io
