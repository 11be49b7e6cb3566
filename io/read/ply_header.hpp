// The header of a PLY file (Turk, "The PLY Polygon File Format", 1994).
#pragma once

#include <bit>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "io/read/input_file.hpp"
#include "io/scalar.hpp"

namespace dartfield::io {

struct PlyProperty {
    std::string_view name;
    const ScalarType* type = nullptr;
    /// Null unless the property is a list.
    const ScalarType* length_type = nullptr;
};

struct PlyElement {
    std::string_view name;
    /// As declared; the file may hold fewer.
    std::size_t count = 0;
    std::vector<PlyProperty> properties{};

    /// The property with this lower-case name, in any case, if it is no list; or null.
    [[nodiscard]] const PlyProperty* find_number(std::string_view wanted) const;
    [[nodiscard]] bool has_list() const;
    /// The bytes of a binary row whose lists are empty.
    [[nodiscard]] std::size_t least_row_size() const;
};

/// Its views point into the file.
struct PlyHeader {
    /// Empty if the body is text.
    std::optional<std::endian> byte_order;
    std::vector<PlyElement> elements;
    std::string_view body;
};

/// Throws `InvalidRequest`, naming the line, if the header is malformed.
[[nodiscard]] PlyHeader read_ply_header(const InputFile& file);

}  // namespace dartfield::io
