// Which format a path names.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include "dartfield/error.hpp"
#include "io/system.hpp"
#include "io/text.hpp"

namespace dartfield::io {

/// In lower case, with its dot. A standard stream, pipe or device that has none counts as CSV.
inline std::string extension_of(const std::filesystem::path& path) {
    if (path.has_extension()) return lower_case(path.extension().native());
    if (is_standard_input(path) || is_standard_output(path)) return ".csv";
    std::error_code ignored;
    return std::filesystem::is_other(path, ignored) ? ".csv" : "";
}

/// The entry of `formats` whose `extension` is the path's. Throws `InvalidRequest`, listing them.
template <typename Formats>
auto find_by_extension(const Formats& formats, const std::filesystem::path& path,
                       std::string_view verb) {
    const std::string extension = extension_of(path);
    std::string choices;
    for (const auto& format : formats) {
        if (format.extension == extension) return format;
        choices += fmt::format("{}{}", choices.empty() ? "" : ", ", format.extension);
    }
    throw InvalidRequest(fmt::format("cannot {} {}: unknown format; end the name with one of {}",
                                     verb, quote(path.native()), choices));
}

}  // namespace dartfield::io
