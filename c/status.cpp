#include "c/status.hpp"

#include <array>
#include <cstdio>
#include <new>

#include "dartfield/error.hpp"

namespace dartfield::c {
namespace {

// Not a string, since reporting that memory has run out must not need any.
thread_local std::array<char, 2048> last_error{};

}  // namespace

dartfield_status fail(dartfield_status status, const char* message) noexcept {
    static_cast<void>(std::snprintf(last_error.data(), last_error.size(), "%s", message));
    return status;
}

dartfield_status fail_with_exception() noexcept {
    try {
        throw;
    } catch (const InvalidRequest& error) {
        return fail(DARTFIELD_INVALID_REQUEST, error.what());
    } catch (const BackendUnavailable& error) {
        return fail(DARTFIELD_BACKEND_UNAVAILABLE, error.what());
    } catch (const OutOfMemory& error) {
        return fail(DARTFIELD_OUT_OF_MEMORY, error.what());
    } catch (const Cancelled& error) {
        return fail(DARTFIELD_CANCELLED, error.what());
    } catch (const std::bad_alloc&) {
        return fail(DARTFIELD_OUT_OF_MEMORY, "out of memory: free some, or ask for less");
    } catch (const std::exception& error) {
        return fail(DARTFIELD_ERROR, error.what());
    } catch (...) {
        return fail(DARTFIELD_ERROR, "a callback threw: return non-zero from it to cancel");
    }
}

}  // namespace dartfield::c

const char* dartfield_last_error() {
    return dartfield::c::last_error.data();
}
