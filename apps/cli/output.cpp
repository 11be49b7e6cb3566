#include "apps/cli/output.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <tuple>

#include "dartfield/error.hpp"

namespace dartfield::cli {

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw Error("cannot write to standard output: " + std::generic_category().message(errno));
    }
}

void print_json(const Json& value) {
    print(value.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
}

void print_aside(std::string_view text) {
    std::ignore = std::fwrite(text.data(), 1, text.size(), stderr);
}

std::string labelled_line(std::string_view label, std::string_view value) {
    return fmt::format("{:16}{}\n", label, value);
}

std::string duration_text(double seconds) {
    if (seconds < 0.9995) return fmt::format("{:.3g} ms", seconds * 1e3);
    return fmt::format("{:.2f} s", seconds);
}

}  // namespace dartfield::cli
