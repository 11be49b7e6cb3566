// libpng and libjpeg report an error to a callback that must not return. This turns it into an
// exception without throwing through their C frames.
#pragma once

#include <array>
#include <csetjmp>
#include <functional>
#include <string_view>
#include <utility>

namespace dartfield::io {

// NOLINTBEGIN(cert-err52-cpp, modernize-avoid-setjmp-longjmp): the libraries' way to fail.
class ErrorTrap {
public:
    /// Must throw.
    using Fail = std::function<void(std::string_view reason)>;

    explicit ErrorTrap(Fail fail) : fail_(std::move(fail)) {}

    /// Runs `calls`, and fails if they end in `spring`. The jump runs no destructor, so
    /// they must create no object that has one.
    template <typename Calls>
    void guard(const Calls& calls) {
        if (setjmp(landing_) != 0) fail_(reason_.data());
        calls();
    }

    /// For the library's callback.
    [[noreturn]] void spring(std::string_view reason) {
        reason_[reason.copy(reason_.data(), reason_.size() - 1)] = '\0';
        std::longjmp(landing_, 1);
    }

private:
    Fail fail_;
    std::jmp_buf landing_{};
    std::array<char, 256> reason_{};
};
// NOLINTEND(cert-err52-cpp, modernize-avoid-setjmp-longjmp)

}  // namespace dartfield::io
