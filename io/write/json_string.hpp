// Text as a JSON string.
#pragma once

#include <string>
#include <string_view>

namespace dartfield::io {

/// In quotes and escaped. A byte that is not UTF-8 becomes U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);

}  // namespace dartfield::io
