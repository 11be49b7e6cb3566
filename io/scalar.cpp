#include "io/scalar.hpp"

#include <fmt/compile.h>

#include <concepts>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "io/text.hpp"

namespace dartfield::io {
namespace {

template <typename Scalar>
char* print_scalar(const char* bytes, char* out) {
    using Wide = std::conditional_t<std::floating_point<Scalar>, double, Scalar>;
    return fmt::format_to(out, FMT_COMPILE("{}"),
                          Wide{load_as<Scalar>(bytes, std::endian::native)});
}

template <typename Scalar>
bool parse_scalar(std::string_view text, char* bytes) {
    // Programs that print every column alike write a whole number as "255.000000".
    const std::size_t last = text.find_last_not_of('0');
    if (std::integral<Scalar> && last != std::string_view::npos && text[last] == '.') {
        text = text.substr(0, last);
    }
    const auto value = parse<Scalar>(text);
    if (value) std::memcpy(bytes, &*value, sizeof(Scalar));
    return value.has_value();
}

template <typename Scalar>
constexpr ScalarType type_named(std::array<std::string_view, 3> names) {
    return {names, sizeof(Scalar), load_scalar<Scalar>, print_scalar<Scalar>, parse_scalar<Scalar>};
}

constexpr std::array scalar_types{
    type_named<std::int8_t>({"i1", "char", "int8"}),
    type_named<std::uint8_t>({"u1", "uchar", "uint8"}),
    type_named<std::int16_t>({"i2", "short", "int16"}),
    type_named<std::uint16_t>({"u2", "ushort", "uint16"}),
    type_named<std::int32_t>({"i4", "int", "int32"}),
    type_named<std::uint32_t>({"u4", "uint", "uint32"}),
    type_named<std::int64_t>({"i8", "long", "int64"}),
    type_named<std::uint64_t>({"u8", "ulong", "uint64"}),
    type_named<float>({"f4", "float", "float32"}),
    type_named<double>({"f8", "double", "float64"}),
};

}  // namespace

const ScalarType* find_scalar_type(std::string_view name) {
    for (const ScalarType& type : scalar_types) {
        if (std::ranges::find(type.names, name) != type.names.end()) return &type;
    }
    return nullptr;
}

}  // namespace dartfield::io
