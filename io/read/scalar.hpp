// The numbers of binary files.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace dartfield::io {

struct ScalarType {
    /// NumPy's name, then the two that PLY files use.
    std::array<std::string_view, 3> names;
    std::size_t size = 0;
    /// Reads one from any alignment.
    double (*load)(const char* bytes, std::endian order) = nullptr;

    [[nodiscard]] constexpr bool is_float32() const { return names[0] == "f4"; }
};

template <typename Scalar>
double load_scalar(const char* bytes, std::endian order) {
    std::array<char, sizeof(Scalar)> copy{};
    if (order == std::endian::native) {
        std::copy_n(bytes, copy.size(), copy.begin());
        return static_cast<double>(std::bit_cast<Scalar>(copy));
    }
    std::reverse_copy(bytes, bytes + copy.size(), copy.begin());
    return static_cast<double>(std::bit_cast<Scalar>(copy));
}

inline constexpr std::array<ScalarType, 10> scalar_types{{
    {{"i1", "char", "int8"}, 1, load_scalar<std::int8_t>},
    {{"u1", "uchar", "uint8"}, 1, load_scalar<std::uint8_t>},
    {{"i2", "short", "int16"}, 2, load_scalar<std::int16_t>},
    {{"u2", "ushort", "uint16"}, 2, load_scalar<std::uint16_t>},
    {{"i4", "int", "int32"}, 4, load_scalar<std::int32_t>},
    {{"u4", "uint", "uint32"}, 4, load_scalar<std::uint32_t>},
    {{"i8", "long", "int64"}, 8, load_scalar<std::int64_t>},
    {{"u8", "ulong", "uint64"}, 8, load_scalar<std::uint64_t>},
    {{"f4", "float", "float32"}, 4, load_scalar<float>},
    {{"f8", "double", "float64"}, 8, load_scalar<double>},
}};

/// Null if no type has that name.
constexpr const ScalarType* find_scalar_type(std::string_view name) {
    for (const ScalarType& type : scalar_types) {
        if (std::ranges::find(type.names, name) != type.names.end()) return &type;
    }
    return nullptr;
}

}  // namespace dartfield::io
