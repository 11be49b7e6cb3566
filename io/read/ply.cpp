#include "io/read/ply.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "io/read/binary_rows.hpp"
#include "io/read/formats.hpp"

namespace dartfield::io {
namespace {

/// The properties that hold x, y and z, as far as the element has them in that order.
using Axes = std::vector<const PlyProperty*>;

Axes find_axes(const PlyElement& element) {
    Axes axes;
    for (const std::string_view name : axis_names) {
        const PlyProperty* const property = element.find_number(name);
        if (!property) break;
        axes.push_back(property);
    }
    return axes;
}

/// Whether the nearest float32 would be written with these same digits. Scanners declare floats,
/// and then write map coordinates to the millimetre.
bool fits_float32(double value, std::string_view digits) {
    if (std::abs(value) > std::numeric_limits<float>::max()) return false;
    const double error = std::abs(static_cast<float>(value) - value);
    if (error == 0) return true;
    const auto* const mark =
        std::ranges::find_if(digits, [](char c) { return c == 'e' || c == 'E'; });
    const std::string_view mantissa(digits.begin(), mark);
    const std::size_t point = mantissa.find('.');
    double last_place =
        point == std::string_view::npos ? 0 : 1 - static_cast<double>(mantissa.size() - point);
    if (mark != digits.end()) last_place += parse<int>({mark + 1, digits.end()}).value_or(0);
    // A little over half, since a tie may have been rounded either way.
    return error <= 0.501 * std::pow(10.0, last_place);
}

/// `body_at(row)` gives a body that starts with that row.
template <typename BodyAt>
std::vector<Column> read_other_columns(const PlyElement& element, RowIndices rows,
                                       const BodyAt& body_at) {
    const Axes axes = find_axes(element);
    const auto is_axis = [&](const PlyProperty& property) {
        return std::ranges::find(axes, &property) != axes.end();
    };
    std::vector<Column> columns;
    for (const PlyProperty& property : element.properties) {
        if (is_axis(property)) continue;
        columns.emplace_back(std::string(property.name), property.type, property.length_type);
    }
    if (columns.empty()) return columns;

    std::string cell;
    for (const std::uint64_t row : rows) {
        auto body = body_at(row);
        auto column = columns.begin();
        read_row(body, element, [&](const PlyProperty& property) {
            if (is_axis(property)) return false;
            const std::size_t length = take_length(body, property);
            if (property.length_type && length > property.length_type->largest()) {
                body.refuse("a list is too long for the type of its length; correct the header");
            }
            cell.clear();
            for (std::size_t item = 0; item < length; ++item) body.take_bytes(*property.type, cell);
            column++->add(cell);
            return true;
        });
    }
    return columns;
}

FilePoints read_even_rows(BinaryBody& body, const PlyElement& element, int threads) {
    BinaryRows rows{.bytes = body.rest(),
                    .count = element.count,
                    .stride = element.least_row_size(),
                    .order = body.order()};
    for (const PlyProperty* const axis : find_axes(element)) {
        BinaryField& field = rows.axes.emplace_back(BinaryField{axis->type});
        for (const auto* before = element.properties.data(); before != axis; ++before) {
            field.offset += before->type->size;
        }
    }
    FilePoints points = read_binary_points(body.file(), rows, threads);
    points.other_columns = [body, element, stride = rows.stride](RowIndices wanted) {
        return read_other_columns(element, wanted, [&](std::size_t row) {
            return body.over(body.rest().substr(row * stride));
        });
    };
    body.skip_even_rows(element);
    return points;
}

/// For rows that differ in length, so that only a walk finds them.
template <typename Body>
FilePoints read_uneven_rows(Body& body, const PlyElement& element) {
    const Axes axes = find_axes(element);
    FilePoints points{.declares_float32 =
                          axes[0]->type->is_float32() && axes[1]->type->is_float32()};
    points.fits_float32 = points.declares_float32 && axes.back()->type->is_float32();
    std::vector<double> coordinates(element.count * axes.size());
    std::vector<const char*> starts;
    starts.reserve(element.count + 1);
    for (std::size_t row = 0; row < element.count; ++row) {
        starts.push_back(body.rest().data());
        read_row(body, element, [&](const PlyProperty& property) {
            const auto axis = std::ranges::find(axes, &property);
            if (axis == axes.end()) return false;
            const double value = body.take(*property.type);
            if (!std::isfinite(value)) refuse_not_finite(body.file(), row, value);
            if constexpr (std::same_as<Body, TextBody>) {
                points.fits_float32 = points.fits_float32 && fits_float32(value, body.word());
            }
            coordinates[row * axes.size() + (axis - axes.begin())] = value;
            return true;
        });
    }
    starts.push_back(body.rest().data());
    points.own(std::move(coordinates), axes.size());
    points.other_columns = [body, element, starts = std::move(starts)](RowIndices wanted) {
        return read_other_columns(element, wanted, [&](std::size_t row) {
            return body.over({starts[row], starts[row + 1]});
        });
    };
    return points;
}

}  // namespace

const PlyElement& find_vertex_element(const InputFile& file, const PlyHeader& header) {
    const PlyElement* found = nullptr;
    for (const PlyElement& element : header.elements) {
        if (element.name != "vertex" || find_axes(element).size() < 2) continue;
        if (found) file.refuse("there are two vertex elements; save the file with one");
        found = &element;
    }
    if (!found) file.refuse("there is no vertex element with properties x and y; name them so");
    return *found;
}

FilePoints read_vertices(BinaryBody& body, const PlyElement& element, int threads) {
    return element.has_list() ? read_uneven_rows(body, element)
                              : read_even_rows(body, element, threads);
}

FilePoints read_vertices(TextBody& body, const PlyElement& element, int /*threads*/) {
    return read_uneven_rows(body, element);
}

FilePoints read_ply(const InputFile& file, int threads) {
    const PlyHeader header = read_ply_header(file);
    const PlyElement& vertices = find_vertex_element(file, header);
    FilePoints points;
    read_elements(file, header, [&](auto& body, const PlyElement& element) {
        if (&element == &vertices) points = read_vertices(body, element, threads);
        return &element == &vertices;
    });
    return points;
}

}  // namespace dartfield::io
