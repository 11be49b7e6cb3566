// Points in rows of binary numbers that lie evenly apart.
#pragma once

#include <bit>
#include <cstddef>
#include <string_view>
#include <vector>

#include "io/read/file_points.hpp"

namespace dartfield::io {

struct BinaryField {
    const ScalarType* type = nullptr;
    /// From the start of a row.
    std::size_t offset = 0;
};

/// The file must hold every field of every row.
struct BinaryRows {
    std::string_view bytes{};
    std::size_t count = 0;
    std::size_t stride = 0;
    std::endian order = std::endian::little;
    /// x, y and perhaps z.
    std::vector<BinaryField> axes{};

    [[nodiscard]] const char* at(std::size_t row, const BinaryField& field) const {
        return bytes.data() + row * stride + field.offset;
    }
    [[nodiscard]] double load(std::size_t row, const BinaryField& field) const {
        return field.type->load(at(row, field), order);
    }
};

/// Views the coordinates where they lie, if a `Cloud` can, and copies them if not. They are float32
/// if the file's all are. Throws `InvalidRequest` if one is not finite.
[[nodiscard]] FilePoints read_binary_points(const InputFile& file, const BinaryRows& rows,
                                            int threads);

[[noreturn]] void refuse_not_finite(const InputFile& file, std::size_t index, double value);

}  // namespace dartfield::io
