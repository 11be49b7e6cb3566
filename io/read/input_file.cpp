#include "io/read/input_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "dartfield/error.hpp"
#include "io/read/lines.hpp"
#include "io/text.hpp"

namespace dartfield::io {

InputFile::InputFile(const std::filesystem::path& path, bool may_map)
    : name_(is_standard_input(path) ? "standard input" : quote(path.native())) {
    const Descriptor descriptor(is_standard_input(path)
                                    ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                    : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!descriptor.is_open()) throw_system_error(errno, "read", name_);
    if (!may_map || !map(descriptor)) read_to_end(descriptor);
}

InputFile::~InputFile() {
    if (mapping_) ::munmap(mapping_, bytes_.size());
}

std::string_view InputFile::text() const {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    return bytes_.substr(bytes_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

std::size_t InputFile::line_number(std::string_view place) const {
    std::size_t number = 0;
    for (Lines lines(bytes_); !lines.done() && lines.rest().data() <= place.data(); lines.next()) {
        ++number;
    }
    return number;
}

void InputFile::refuse(std::string_view reason) const {
    throw InvalidRequest(fmt::format("{}: {}", name_, reason));
}

void InputFile::refuse_at(std::string_view place, std::string_view reason) const {
    throw InvalidRequest(fmt::format("{}, line {}: {}", name_, line_number(place), reason));
}

bool InputFile::map(const Descriptor& descriptor) {
    struct stat status{};
    if (::fstat(descriptor.get(), &status) != 0 || !S_ISREG(status.st_mode)) return false;
    const auto size = static_cast<std::size_t>(status.st_size);
    void* const mapping = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor.get(), 0);
    if (mapping == MAP_FAILED) return false;
    mapping_ = mapping;
    bytes_ = {static_cast<const char*>(mapping), size};
    return true;
}

void InputFile::read_to_end(const Descriptor& descriptor) {
    std::array<char, 65536> block{};
    while (const ssize_t size = ::read(descriptor.get(), block.data(), block.size())) {
        if (size > 0) {
            copy_.append(block.data(), size);
        } else if (errno != EINTR) {
            throw_system_error(errno, "read", name_);
        }
    }
    bytes_ = copy_;
}

}  // namespace dartfield::io
