// Numbers for error messages. The engine links no formatting library.
#pragma once

#include <array>
#include <charconv>
#include <span>
#include <string>

namespace dartfield::detail {

template <typename... Format>
std::string number_text(double value, Format... format) {
    std::array<char, 32> buffer{};
    return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, format...).ptr};
}

/// A value that the caller gave, so that they recognise it.
inline std::string exact_text(double value) {
    return number_text(value);
}

inline std::string point_text(std::span<const double> coordinates) {
    std::string text;
    for (const double value : coordinates) text += (text.empty() ? "(" : ", ") + exact_text(value);
    return text + ")";
}

/// An estimate or a limit, to three digits.
inline std::string rough_text(double value) {
    return number_text(value, std::chars_format::general, 3);
}

inline std::string size_text(double bytes) {
    return bytes < 1e9 ? rough_text(bytes / 1e6) + " MB" : rough_text(bytes / 1e9) + " GB";
}

}  // namespace dartfield::detail
