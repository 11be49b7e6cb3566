// Points in NumPy's .npy and PSA's .rps: one array of binary numbers.
#include <algorithm>
#include <array>
#include <bit>

#include "io/read/binary_rows.hpp"
#include "io/read/formats.hpp"
#include "io/read/npy.hpp"
#include "io/text.hpp"

namespace dartfield::io {
namespace {

struct ArrayLayout {
    const ScalarType* type = nullptr;
    std::endian order = std::endian::little;
    std::size_t count = 0;
    std::size_t width = 2;
    /// Every x comes first, then every y.
    bool by_column = false;

    [[nodiscard]] std::size_t row_size() const { return width * type->size; }
    [[nodiscard]] BinaryField field(std::size_t column) const {
        return {type, column * type->size * (by_column ? count : 1)};
    }
};

template <Coordinate Real>
Column read_column(const BinaryRows& rows, const BinaryField& field, std::string name,
                   RowIndices wanted) {
    Column column(std::move(name), &real_type(std::same_as<Real, float>));
    for (const std::uint64_t row : wanted) {
        const auto bytes =
            std::bit_cast<std::array<char, sizeof(Real)>>(static_cast<Real>(rows.load(row, field)));
        column.add({bytes.data(), bytes.size()});
    }
    return column;
}

FilePoints read_array(const InputFile& file, std::string_view data, const ArrayLayout& array,
                      int threads) {
    BinaryRows rows{.bytes = data,
                    .count = array.count,
                    .stride = array.by_column ? array.type->size : array.row_size(),
                    .order = array.order};
    for (std::size_t axis = 0; axis < std::min(array.width, axis_names.size()); ++axis) {
        rows.axes.push_back(array.field(axis));
    }
    FilePoints points = read_binary_points(file, rows, threads);
    points.is_array = true;
    points.other_columns = [rows, array](RowIndices wanted) {
        const auto read = array.type->is_float32() ? read_column<float> : read_column<double>;
        std::vector<Column> columns;
        for (std::size_t column = rows.axes.size(); column < array.width; ++column) {
            columns.push_back(read(rows, array.field(column), numbered_column(column), wanted));
        }
        return columns;
    };
    return points;
}

/// A wide array is more likely a map, and a wide one of 2 or 3 rows has a column for each point.
bool has_a_row_for_each_point(const std::vector<std::size_t>& shape) {
    constexpr std::size_t most_columns = 64;
    if (shape.size() != 2 || shape[1] < 2 || shape[1] > most_columns) return false;
    return shape[1] <= 3 || shape[0] > 3;
}

}  // namespace

FilePoints read_npy(const InputFile& file, int threads) {
    const NpyArray npy = parse_npy(file);
    const ScalarType* const type = find_scalar_type(npy.type_name());
    if (!type) {
        file.refuse(
            fmt::format("the dtype is {}; convert the array to float64, float32 or integers",
                        excerpt(npy.dtype)));
    }
    if (!has_a_row_for_each_point(npy.shape)) {
        file.refuse(
            fmt::format("the shape is {}; save an N x 2 or N x 3 array, a row for each point",
                        npy.quoted_shape));
    }
    const ArrayLayout array{.type = type,
                            .order = npy.byte_order(),
                            .count = npy.shape[0],
                            .width = npy.shape[1],
                            .by_column = npy.is_fortran_order};
    require_items(file, npy, array.count, array.row_size(), "points");
    return read_array(file, npy.data, array, threads);
}

FilePoints read_rps(const InputFile& file, int threads) {
    const std::string_view data = file.bytes();
    ArrayLayout array{.type = find_scalar_type("f4")};
    array.count = data.size() / array.row_size();
    if (data.size() % array.row_size() != 0) {
        file.refuse(
            fmt::format("the file is cut short, as {} bytes are not whole pairs of float32; copy "
                        "or save it again",
                        data.size()));
    }
    return read_array(file, data, array, threads);
}

}  // namespace dartfield::io
