// Small operations on text. All are bytewise, so that no locale changes how a file is read.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace dartfield::io {

constexpr bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

constexpr std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

/// The number that the whole of `text` spells. For a double that includes NaN and infinity.
template <typename Number>
std::optional<Number> parse(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

/// In quotes and escaped, so that a message stays on one line whatever a name holds.
inline std::string quote(std::string_view text) {
    return fmt::format("{:?}", text);
}

/// The start of a piece of a file, quoted for a message.
inline std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 40;
    return quote(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

}  // namespace dartfield::io
