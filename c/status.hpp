// Turns exceptions into statuses and messages, so that none crosses into C.
#pragma once

#include "c/arguments.hpp"
#include "dartfield/dartfield.h"

namespace dartfield::c {

/// Keeps the message for `dartfield_last_error`, and returns the status.
dartfield_status fail(dartfield_status status, const char* message) noexcept;

/// Fails with the exception that is being handled.
dartfield_status fail_with_exception() noexcept;

template <typename Action>
dartfield_status guarded(const Action& action) noexcept {
    try {
        action();
        return DARTFIELD_OK;
    } catch (...) {
        return fail_with_exception();
    }
}

/// Gives the caller a handle around what `make` returns, or NULL if it throws.
template <typename Handle, typename Make>
dartfield_status create(Handle** handle, const char* name, const Make& make) {
    return guarded([&] {
        required(handle, name) = nullptr;
        *handle = new Handle{make()};
    });
}

/// What a call that makes a handle does in a build without its part.
template <typename Handle>
dartfield_status not_built(Handle** handle, const char* reason) {
    if (handle) *handle = nullptr;
    return fail(DARTFIELD_NOT_BUILT, reason);
}

}  // namespace dartfield::c
