// Splits a line into fields.
#pragma once

#include <string_view>
#include <vector>

namespace dartfield::io {

/// As a separator, this stands for any run of spaces and tabs.
inline constexpr char whitespace = ' ';

using Fields = std::vector<std::string_view>;

/// Replaces `fields` with views of `line`, without the spaces and the double quotes around each.
/// Returns false if a quote is left open; that field then runs to the end of the line.
bool split_fields(std::string_view line, char separator, Fields& fields);

/// Spreadsheets pad each row to the width of the widest.
void drop_empty_tail(Fields& fields);

}  // namespace dartfield::io
