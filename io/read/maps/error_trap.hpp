// libpng and libjpeg report an error to a callback that must not return. This turns it into an
// exception without throwing through their C frames.
#pragma once

#include <fmt/format.h>

#include <array>
#include <csetjmp>
#include <string_view>

#include "io/read/input_file.hpp"

namespace dartfield::io {

// NOLINTBEGIN(cert-err52-cpp, modernize-avoid-setjmp-longjmp): the libraries' way to fail.
class ErrorTrap {
public:
    ErrorTrap(const InputFile& file, std::string_view format) : file_(&file), format_(format) {}

    /// Runs `calls`, and throws `InvalidRequest` if they end in `spring`. The jump runs no
    /// destructor, so they must create no object that has one.
    template <typename Calls>
    void guard(const Calls& calls) {
        if (setjmp(landing_) != 0) {
            file_->refuse(fmt::format("the {} cannot be decoded ({}); copy or save it again",
                                      format_, reason_.data()));
        }
        calls();
    }

    /// For the library's callback.
    [[noreturn]] void spring(std::string_view reason) {
        reason_[reason.copy(reason_.data(), reason_.size() - 1)] = '\0';
        std::longjmp(landing_, 1);
    }

private:
    const InputFile* file_;
    std::string_view format_;
    std::jmp_buf landing_{};
    std::array<char, 256> reason_{};
};
// NOLINTEND(cert-err52-cpp, modernize-avoid-setjmp-longjmp)

}  // namespace dartfield::io
