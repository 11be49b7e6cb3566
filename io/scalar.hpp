// The numbers of binary files.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace dartfield::io {

/// The most characters that a printed number takes.
inline constexpr std::size_t longest_number = 24;

/// Its functions take any alignment, and the machine's byte order unless they are told another.
struct ScalarType {
    /// NumPy's name, then the two that PLY files use.
    std::array<std::string_view, 3> names;
    std::size_t size = 0;
    double (*load)(const char* bytes, std::endian order) = nullptr;
    /// Puts at `out` the shortest digits that read back as the same double, and returns their end.
    /// A float's own shortest form would be another number to a reader that parses float64.
    char* (*print)(const char* bytes, char* out) = nullptr;
    /// Returns false if the text is not a number of this type.
    bool (*parse)(std::string_view text, char* bytes) = nullptr;

    [[nodiscard]] constexpr bool is_float32() const { return names[0] == "f4"; }
    [[nodiscard]] constexpr bool is_real() const { return names[0].starts_with('f'); }
    /// Of a whole type; a real one counts as signed.
    [[nodiscard]] constexpr std::uint64_t largest() const {
        return ~std::uint64_t{0} >> (64 - 8 * size + (names[0].starts_with('u') ? 0 : 1));
    }
};

template <typename Scalar>
Scalar load_as(const char* bytes, std::endian order) {
    std::array<char, sizeof(Scalar)> copy{};
    if (order == std::endian::native) {
        std::copy_n(bytes, copy.size(), copy.begin());
        return std::bit_cast<Scalar>(copy);
    }
    std::reverse_copy(bytes, bytes + copy.size(), copy.begin());
    return std::bit_cast<Scalar>(copy);
}

template <typename Scalar>
double load_scalar(const char* bytes, std::endian order) {
    return static_cast<double>(load_as<Scalar>(bytes, order));
}

/// Null if no type has that name.
[[nodiscard]] const ScalarType* find_scalar_type(std::string_view name);

[[nodiscard]] inline const ScalarType& real_type(bool is_float32) {
    return *find_scalar_type(is_float32 ? "f4" : "f8");
}

}  // namespace dartfield::io
