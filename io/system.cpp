#include "io/system.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <string>
#include <system_error>

#include "dartfield/io.hpp"

namespace dartfield::io {

bool is_standard_input(const std::filesystem::path& path) {
    return path == "-" || path == "/dev/stdin" || path == "/dev/fd/0";
}

bool is_standard_output(const std::filesystem::path& path) {
    return path == standard_output || path == "/dev/stdout" || path == "/dev/fd/1";
}

void throw_system_error(int code, std::string_view verb, std::string_view name) {
    const std::string message =
        fmt::format("cannot {} {}: {}", verb, name, std::generic_category().message(code));
    switch (code) {
        case ENOENT:
        case ENOTDIR:
        case EISDIR:
        case ELOOP:
        case ENAMETOOLONG:
            throw InvalidRequest(message + "; check the path");
        case EACCES:
        case EPERM:
        case EROFS:
            throw InvalidRequest(message + "; check the permissions of the file and its folder");
        case ENOSPC:
        case EDQUOT:
        case EFBIG:
            throw Error(message + "; make room, or write somewhere else");
        case ENOMEM:
            throw OutOfMemory(message);
        default:
            throw Error(message);
    }
}

}  // namespace dartfield::io
