// NumPy's .npy (numpy.lib.format, versions 1 to 3) and PSA's .rps: one array of binary numbers.
#include <bit>

#include "io/read/coordinates.hpp"
#include "io/read/fields.hpp"
#include "io/read/formats.hpp"
#include "io/read/scalar.hpp"
#include "io/text.hpp"

namespace dartfield::io {
namespace {

struct ArrayLayout {
    const ScalarType* type = nullptr;
    std::endian order = std::endian::little;
    std::size_t count = 0;
    std::size_t dimension = 2;
    /// Every x comes first, then every y.
    bool by_column = false;

    [[nodiscard]] std::size_t point_size() const { return dimension * type->size; }
};

PointCloud read_array(std::string_view data, const ArrayLayout& array) {
    const std::size_t point_stride = array.by_column ? array.type->size : array.point_size();
    const std::size_t axis_stride = array.type->size * (array.by_column ? array.count : 1);

    PointCloud cloud;
    cloud.float32 = array.type->is_float32();
    reserve(cloud, array.count, array.dimension);
    for (std::size_t index = 0; index < array.count; ++index) {
        Coordinates point{};
        for (std::size_t axis = 0; axis < array.dimension; ++axis) {
            point[axis] =
                array.type->load(&data[index * point_stride + axis * axis_stride], array.order);
        }
        append(cloud, point, array.dimension);
    }
    return cloud;
}

struct NpyParts {
    /// A Python dictionary, such as `{'descr': '<f8', 'fortran_order': False, 'shape': (9, 2), }`.
    std::string_view header;
    std::string_view data;
};

NpyParts split_npy(const InputFile& file) {
    constexpr std::string_view magic = "\x93NUMPY";
    constexpr std::size_t length_at = magic.size() + 2;
    const std::string_view bytes = file.bytes();
    if (!bytes.starts_with(magic))
        file.refuse("this is not a NumPy array; save it with numpy.save");

    if (bytes.size() >= length_at + 4) {
        const int version = static_cast<unsigned char>(bytes[magic.size()]);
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

ArrayLayout parse_npy_header(const InputFile& file, std::string_view header) {
    const std::string_view dtype = header_value(file, header, "descr");
    const ScalarType* type = dtype.empty() ? nullptr : find_scalar_type(dtype.substr(1));
    if (!type) {
        file.refuse(fmt::format(
            "the dtype is {}; convert the array to float64, float32 or integers", excerpt(dtype)));
    }

    const std::string_view shape = header_value(file, header, "shape");
    Fields sides;
    split_fields(shape, ',', sides);
    drop_empty_tail(sides);
    if (sides.size() != 2 || !parse<std::size_t>(sides[0]) ||
        (sides[1] != "2" && sides[1] != "3")) {
        file.refuse(
            fmt::format("the shape is {}; save an N x 2 or N x 3 array, a row for each point",
                        excerpt(fmt::format("({})", shape))));
    }

    const std::string_view fortran_order = header_value(file, header, "fortran_order");
    if (fortran_order != "True" && fortran_order != "False") {
        file.refuse(
            fmt::format("fortran_order is {}; save it with numpy.save", excerpt(fortran_order)));
    }
    return {.type = type,
            .order = dtype.starts_with('>') ? std::endian::big : std::endian::little,
            .count = *parse<std::size_t>(sides[0]),
            .dimension = *parse<std::size_t>(sides[1]),
            .by_column = fortran_order == "True"};
}

}  // namespace

PointCloud read_npy(const InputFile& file, int /*threads*/) {
    const auto [header, data] = split_npy(file);
    const ArrayLayout array = parse_npy_header(file, header);
    const std::size_t present = data.size() / array.point_size();
    if (present < array.count) {
        file.refuse(
            fmt::format("the file is cut short, with {} of its {} points; copy or save it again",
                        present, array.count));
    }
    if (data.size() > array.count * array.point_size()) {
        file.refuse(fmt::format(
            "more data follows the {} points that the header declares; save one array to a file",
            array.count));
    }
    return read_array(data, array);
}

PointCloud read_rps(const InputFile& file, int /*threads*/) {
    const std::string_view data = file.bytes();
    ArrayLayout array{.type = find_scalar_type("f4")};
    array.count = data.size() / array.point_size();
    if (data.size() % array.point_size() != 0) {
        file.refuse(
            fmt::format("the file is cut short, as {} bytes are not whole pairs of float32; copy "
                        "or save it again",
                        data.size()));
    }
    return read_array(data, array);
}

}  // namespace dartfield::io
