// How reports and the command line write a count.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>

namespace dartfield::io {

/// "1,234,567"
[[nodiscard]] inline std::string count_text(std::uint64_t count) {
    return count < 1000 ? std::to_string(count)
                        : fmt::format("{},{:03}", count_text(count / 1000), count % 1000);
}

}  // namespace dartfield::io
