// What the commands print, and how they word figures.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

#include "io/count_text.hpp"

namespace dartfield::cli {

using Json = nlohmann::ordered_json;

/// Writes to standard output at once. Throws `Error` if that fails.
void print(std::string_view text);
/// The same for a JSON value, on one line. A number that is not finite becomes null.
void print_json(const Json& value);

/// Writes to standard error. A failure there has nowhere to be reported.
void print_aside(std::string_view text);

/// One line of a list of figures, whose values start in one column.
[[nodiscard]] std::string labelled_line(std::string_view label, std::string_view value);

using io::count_text;
/// "0.123 ms", "12.3 ms" or "1.23 s"
[[nodiscard]] std::string duration_text(double seconds);

}  // namespace dartfield::cli
