// Points in NumPy's .npy and PSA's .rps: one array of binary numbers.
#include <bit>

#include "io/read/coordinates.hpp"
#include "io/read/formats.hpp"
#include "io/read/npy.hpp"
#include "io/scalar.hpp"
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

}  // namespace

PointCloud read_npy(const InputFile& file, int /*threads*/) {
    const NpyArray npy = parse_npy(file);
    const ScalarType* const type = find_scalar_type(npy.type_name());
    if (!type) {
        file.refuse(
            fmt::format("the dtype is {}; convert the array to float64, float32 or integers",
                        excerpt(npy.dtype)));
    }
    if (npy.shape.size() != 2 || (npy.shape[1] != 2 && npy.shape[1] != 3)) {
        file.refuse(
            fmt::format("the shape is {}; save an N x 2 or N x 3 array, a row for each point",
                        npy.quoted_shape));
    }
    const ArrayLayout array{.type = type,
                            .order = npy.byte_order(),
                            .count = npy.shape[0],
                            .dimension = npy.shape[1],
                            .by_column = npy.is_fortran_order};
    require_items(file, npy, array.count, array.point_size(), "points");
    return read_array(npy.data, array);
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
