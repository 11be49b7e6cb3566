// A density for each vertex of a mesh: an array, a column of text, or a property in a PLY file.
#include <variant>
#include <vector>

#include "dartfield/io.hpp"
#include "io/read/fields.hpp"
#include "io/read/maps/formats.hpp"
#include "io/read/npy.hpp"
#include "io/read/ply.hpp"
#include "io/read/table_number.hpp"
#include "io/read/table_row.hpp"

namespace dartfield::io {
namespace {

bool is_density(double value) {
    return value >= 0 && value <= max_density;
}

std::string out_of_range(std::size_t vertex, double value) {
    return fmt::format("the density of vertex {} is {}; scale the values to lie from 0 to 1",
                       vertex, value);
}

std::vector<float> read_array(const InputFile& file) {
    const auto as_shares = []<typename Value>(const std::vector<Value>& values) {
        constexpr double one = std::integral<Value> ? std::numeric_limits<Value>::max() : 1;
        std::vector<float> shares;
        shares.reserve(values.size());
        for (const Value value : values) shares.push_back(static_cast<float>(value / one));
        return shares;
    };
    return std::visit(as_shares, read_array_map(file, MapUse::density, ArrayShape::list).texels);
}

std::vector<float> read_property(const InputFile& file) {
    const PlyHeader header = read_ply_header(file);
    const PlyElement& vertices = find_vertex_element(file, header);
    const PlyProperty* wanted = vertices.find_number("density");
    // MeshLab's name for a number on each vertex.
    if (!wanted) wanted = vertices.find_number("quality");
    if (!wanted) file.refuse("the vertices have no property named density or quality; add one");

    std::vector<float> values;
    read_elements(file, header, [&](auto& body, const PlyElement& element) {
        read_rows(body, element, [&](const PlyProperty& property) {
            if (&property != wanted) return false;
            const double value = body.take(*property.type);
            if (!is_density(value)) body.refuse(out_of_range(values.size(), value));
            values.push_back(static_cast<float>(value));
            return true;
        });
        return true;
    });
    return values;
}

/// Words above the first number are titles. Were they a damaged value, the count would show it.
std::vector<float> read_column(const InputFile& file) {
    std::vector<float> values;
    Fields fields;
    for (Lines lines(file.text()); !lines.done();) {
        const std::string_view line = lines.next();
        if (is_blank(line) || is_comment(line)) continue;
        split_fields(line.substr(0, line.find_last_not_of(",; \t") + 1), whitespace, fields);
        const auto value = fields.size() == 1 ? parse_table_number(fields[0]) : std::nullopt;
        if (!value && values.empty()) continue;
        if (!value) {
            file.refuse_at(line,
                           fmt::format("{} is not one number; give one a line", excerpt(line)));
        }
        if (!is_density(*value)) file.refuse_at(line, out_of_range(values.size(), *value));
        values.push_back(static_cast<float>(*value));
    }
    return values;
}

std::vector<float> read_any(const InputFile& file) {
    if (file.bytes().starts_with(npy_magic)) return read_array(file);
    if (lower_case(trim(Lines(file.text()).next())) == "ply") return read_property(file);
    std::vector<float> values;
    // Any image has a zero byte near its start, and no text has.
    if (file.bytes().substr(0, 64).find('\0') == std::string_view::npos) values = read_column(file);
    if (values.empty()) {
        file.refuse(
            "a mesh takes a density for each vertex; give a 1-D .npy array, a PLY file, or "
            "UTF-8 text with one number a line");
    }
    return values;
}

}  // namespace

std::vector<float> read_vertex_density(const std::filesystem::path& path,
                                       std::uint64_t vertex_count) {
    return read_file(path, [&](const InputFile& file) {
        std::vector<float> values = read_any(file);
        if (values.size() != vertex_count) {
            file.refuse(
                fmt::format("there are {} values, and the mesh has {} vertices; give one for "
                            "each, in the order of the mesh's file",
                            values.size(), vertex_count));
        }
        return values;
    });
}

}  // namespace dartfield::io
