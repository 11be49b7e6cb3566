#include "io/read/npy.hpp"

#include "io/read/fields.hpp"
#include "io/scalar.hpp"
#include "io/text.hpp"

namespace dartfield::io {
namespace {

struct NpyParts {
    /// A Python dictionary, such as `{'descr': '<f8', 'fortran_order': False, 'shape': (9, 2), }`.
    std::string_view header;
    std::string_view data;
};

NpyParts split_npy(const InputFile& file) {
    constexpr std::size_t length_at = npy_magic.size() + 2;
    const std::string_view bytes = file.bytes();
    if (!bytes.starts_with(npy_magic))
        file.refuse("this is not a NumPy array; save it with numpy.save");

    if (bytes.size() >= length_at + 4) {
        const int version = static_cast<unsigned char>(bytes[npy_magic.size()]);
        if (version < 1 || version > 3) {
            file.refuse(
                fmt::format("version {} of .npy is unknown; save it as 1, 2 or 3", version));
        }
        const ScalarType& length_type = *find_scalar_type(version == 1 ? "u2" : "u4");
        const auto length =
            static_cast<std::size_t>(length_type.load(&bytes[length_at], std::endian::little));
        const std::string_view rest = bytes.substr(length_at + length_type.size);
        if (length <= rest.size()) return {rest.substr(0, length), rest.substr(length)};
    }
    file.refuse("the file is cut short inside its header; copy or save it again");
}

/// The value under `key`: a word, or what is inside a pair of quotes or brackets.
std::string_view header_value(const InputFile& file, std::string_view header,
                              std::string_view key) {
    const std::size_t colon = header.find(':', header.find(key));
    if (colon == std::string_view::npos) {
        file.refuse(fmt::format("the header has no '{}'; save it with numpy.save", key));
    }
    const std::string_view value = trim(header.substr(colon + 1));
    const std::size_t pair = std::string_view("'\"([").find(value.substr(0, 1));
    if (value.empty() || pair == std::string_view::npos) {
        return trim(value.substr(0, value.find_first_of(",}")));
    }
    return value.substr(1, value.find("'\")]"[pair], 1) - 1);
}

std::vector<std::size_t> parse_shape(const InputFile& file, std::string_view text) {
    Fields sides;
    split_fields(text, ',', sides);
    drop_empty_tail(sides);
    std::vector<std::size_t> shape;
    for (const std::string_view side : sides) {
        const auto length = parse<std::size_t>(side);
        if (!length) {
            file.refuse(fmt::format("the shape is {}; save it with numpy.save",
                                    excerpt(fmt::format("({})", text))));
        }
        shape.push_back(*length);
    }
    return shape;
}

}  // namespace

NpyArray parse_npy(const InputFile& file) {
    const auto [header, data] = split_npy(file);
    const std::string_view dtype = header_value(file, header, "descr");
    const std::string_view shape = header_value(file, header, "shape");
    const std::string_view fortran_order = header_value(file, header, "fortran_order");
    if (fortran_order != "True" && fortran_order != "False") {
        file.refuse(
            fmt::format("fortran_order is {}; save it with numpy.save", excerpt(fortran_order)));
    }
    return {.dtype = dtype,
            .shape = parse_shape(file, shape),
            .quoted_shape = excerpt(fmt::format("({})", shape)),
            .is_fortran_order = fortran_order == "True",
            .data = data};
}

void require_items(const InputFile& file, const NpyArray& array, std::size_t count,
                   std::size_t item_size, std::string_view noun) {
    const std::size_t present = array.data.size() / item_size;
    if (present < count) {
        file.refuse(
            fmt::format("the file is cut short, with {} of its {} {}; copy or save it again",
                        present, count, noun));
    }
    if (array.data.size() > count * item_size) {
        file.refuse(fmt::format(
            "more data follows the {} {} that the header declares; save one array to a file", count,
            noun));
    }
}

}  // namespace dartfield::io
