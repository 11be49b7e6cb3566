// What the commands print, and how they word figures.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace dartfield::cli {

using Json = nlohmann::ordered_json;

/// Writes to standard output at once. Throws `Error` if that fails.
void print(std::string_view text);
/// The same for a JSON value, on one line. A number that is not finite becomes null.
void print_json(const Json& value);

/// Writes to standard error. A failure there has nowhere to be reported.
void print_aside(std::string_view text);

/// "1,234,567"
[[nodiscard]] std::string count_text(std::uint64_t count);
/// "0.123 ms", "12.3 ms" or "1.23 s"
[[nodiscard]] std::string duration_text(double seconds);

}  // namespace dartfield::cli
