#include "io/read/ply_header.hpp"

#include <algorithm>

#include "io/read/fields.hpp"
#include "io/read/lines.hpp"
#include "io/text.hpp"

namespace dartfield::io {
namespace {

// Each of these takes the words of one line, and returns whether they were well formed.

bool set_format(PlyHeader& header, const Fields& words) {
    if (words.size() != 3 || words[0] != "format") return false;
    if (words[1] == "binary_little_endian") header.byte_order = std::endian::little;
    if (words[1] == "binary_big_endian") header.byte_order = std::endian::big;
    return header.byte_order || words[1] == "ascii";
}

bool add_element(PlyHeader& header, const Fields& words) {
    if (words.size() != 3 || words[0] != "element") return false;
    const auto count = parse<std::size_t>(words[2]);
    if (count) header.elements.push_back({.name = words[1], .count = *count});
    return count.has_value();
}

bool add_property(PlyHeader& header, const Fields& words) {
    const bool is_list = words.size() == 5 && words[1] == "list";
    if (words[0] != "property" || header.elements.empty()) return false;
    if (!is_list && words.size() != 3) return false;

    const PlyProperty property{.name = words.back(),
                               .type = find_scalar_type(words[words.size() - 2]),
                               .length_type = is_list ? find_scalar_type(words[2]) : nullptr};
    header.elements.back().properties.push_back(property);
    return property.type && (!is_list || property.length_type);
}

}  // namespace

const PlyProperty* PlyElement::find_number(std::string_view wanted) const {
    for (const PlyProperty& property : properties) {
        if (!property.length_type && lower_case(property.name) == wanted) return &property;
    }
    return nullptr;
}

bool PlyElement::has_list() const {
    return std::ranges::any_of(properties, &PlyProperty::length_type);
}

std::size_t PlyElement::least_row_size() const {
    std::size_t size = 0;
    for (const PlyProperty& property : properties) {
        size += (property.length_type ? property.length_type : property.type)->size;
    }
    return size;
}

PlyHeader read_ply_header(const InputFile& file) {
    Lines lines(file.text());
    if (lower_case(trim(lines.next())) != "ply") {
        file.refuse("this is not a PLY file, which starts with \"ply\"; check the extension");
    }

    PlyHeader header;
    bool has_format = false;
    Fields words;
    while (!lines.done()) {
        const std::string_view line = lines.next();
        split_fields(line, whitespace, words);
        if (words.empty() || words[0].starts_with("comment") || words[0] == "obj_info") continue;

        if (!has_format) {
            has_format = set_format(header, words);
            if (has_format) continue;
            file.refuse_at(
                line,
                fmt::format(
                    "{} is not a PLY format; use ascii, binary_little_endian or binary_big_endian",
                    excerpt(line)));
        }
        if (words[0] == "end_header") {
            header.body = lines.rest();
            return header;
        }
        if (!add_element(header, words) && !add_property(header, words)) {
            file.refuse_at(
                line,
                fmt::format("{} is not a valid element or property; correct or delete the line",
                            excerpt(line)));
        }
    }
    file.refuse("the file is cut short inside its header; copy or save it again");
}

}  // namespace dartfield::io
