// Translates between C's values and C++'s. It refuses only what C++'s types rule out: null
// pointers, unknown choices, reserved words and members that do not apply. Every other check is the
// C++ library's.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "dartfield/dartfield.h"
#include "dartfield/error.hpp"
#include "dartfield/points.hpp"

namespace dartfield::c {

template <typename Value>
Value& required(Value* pointer, const char* name) {
    if (!pointer) throw InvalidRequest(std::string("`") + name + "` is NULL: it is required");
    return *pointer;
}

/// Only an empty array may be NULL.
template <typename Element>
std::span<Element> required_array(Element* data, std::size_t size, const char* name) {
    return {size == 0 ? data : &required(data, name), size};
}

/// Packed doubles, as points.
template <std::size_t Dimension = 2>
auto required_points(const double* coordinates, std::size_t count, const char* name) {
    return required_array(reinterpret_cast<const std::array<double, Dimension>*>(coordinates),
                          count, name);
}

/// A value for each point, or NULL for none.
template <typename Value>
std::span<const Value> optional_column(const void* values, std::size_t count) {
    return {static_cast<const Value*>(values), values ? count : 0};
}

/// A struct that the caller filled in. Ignoring a reserved word could ignore a later option.
template <typename Struct>
const Struct& required_struct(const Struct* pointer, const char* name) {
    if (std::ranges::any_of(required(pointer, name).reserved, std::identity())) {
        throw InvalidRequest(std::string("`") + name +
                             "` has a reserved word set: start it as zeros, or use the release "
                             "of Dartfield that the program was compiled for");
    }
    return *pointer;
}

/// C knows that an array is absent by its pointer, where C++ asks whether it is empty.
template <typename Range>
auto* data_or_null(const Range& range) {
    return range.empty() ? nullptr : range.data();
}

/// For a number that cannot be 0, such as a radius or a count, C uses 0 to say that it is not set.
template <typename Number>
std::optional<Number> unless_zero(Number number) {
    return number == 0 ? std::nullopt : std::optional(number);
}

/// Refuses a choice that is not from 0 to `last`.
void check_choice(std::int32_t choice, std::int32_t last, const char* name);

struct Member {
    const char* name;
    bool is_set;
};

/// Refuses the first of these members that is set. `taker` is such as "a solid".
void refuse_unused(std::string_view taker, std::initializer_list<Member> members);

/// Calls `action` with a zero of the type that `dtype` names.
template <typename Action>
auto with_dtype(dartfield_dtype dtype, const Action& action) {
    check_choice(dtype, DARTFIELD_DTYPE_F32, "dtype");
    return dtype == DARTFIELD_DTYPE_F32 ? action(0.0F) : action(0.0);
}

[[nodiscard]] Memory to_memory(dartfield_memory memory);
[[nodiscard]] Boundary to_boundary(dartfield_boundary boundary);
[[nodiscard]] Backend to_backend(dartfield_backend backend);
[[nodiscard]] std::optional<int> to_device(const std::int32_t* device);
[[nodiscard]] std::function<void(double)> to_progress(const dartfield_progress& progress);
[[nodiscard]] dartfield_summary to_c(const Summary& summary);

}  // namespace dartfield::c
