// The bytes of a file, and the errors that point into them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <new>
#include <string>
#include <string_view>

#include "dartfield/error.hpp"
#include "io/system.hpp"
#include "io/text.hpp"

namespace dartfield::io {

/// A regular file is mapped, so that a large one is not copied. A pipe is read to its end.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path, bool may_map = true);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    [[nodiscard]] std::string_view bytes() const { return bytes_; }
    /// The bytes after any UTF-8 byte order mark.
    [[nodiscard]] std::string_view text() const;

    /// The line, counted from 1, on which `place` starts. It must be a view of `bytes()`. Lines are
    /// counted only here, so that parsing can start anywhere in the file.
    [[nodiscard]] std::size_t line_number(std::string_view place) const;

    /// Throws `InvalidRequest`, naming the file.
    [[noreturn]] void refuse(std::string_view reason) const;
    /// Throws `InvalidRequest`, naming the file and the line of `place`.
    [[noreturn]] void refuse_at(std::string_view place, std::string_view reason) const;

private:
    bool map(const Descriptor& descriptor);
    void read_to_end(const Descriptor& descriptor);

    std::string name_;
    void* mapping_ = nullptr;
    std::string copy_;
    std::string_view bytes_;
};

[[noreturn]] inline void throw_too_large(const std::filesystem::path& path) {
    throw OutOfMemory(
        fmt::format("cannot read {}: its contents do not fit in memory", quote(path.native())));
}

/// Opens the file and returns `read(file)`. If memory runs out, the error names the file.
template <typename Read>
auto read_file(const std::filesystem::path& path, const Read& read) try {
    return read(InputFile(path));
} catch (const std::bad_alloc&) {
    throw_too_large(path);
}

}  // namespace dartfield::io
