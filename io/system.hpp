// What reading and writing share of POSIX.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <string_view>
#include <utility>

namespace dartfield::io {

/// Owns a file descriptor. A negative one is empty.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (is_open()) ::close(number_);
    }

    [[nodiscard]] bool is_open() const { return number_ >= 0; }
    [[nodiscard]] int get() const { return number_; }
    [[nodiscard]] int release() { return std::exchange(number_, -1); }

private:
    int number_ = -1;
};

/// Whether the path is "-", or one of the system's names for that stream.
[[nodiscard]] bool is_standard_input(const std::filesystem::path& path);
[[nodiscard]] bool is_standard_output(const std::filesystem::path& path);

/// Throws for the `errno` value `code`: `InvalidRequest` if the path is to blame, `OutOfMemory` or
/// `Error` if the machine is. The message reads "cannot <verb> <name>: <reason>; <remedy>".
[[noreturn]] void throw_system_error(int code, std::string_view verb, std::string_view name);

}  // namespace dartfield::io
