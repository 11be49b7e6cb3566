// Whether a request and the current GL context are on one CUDA device.
#pragma once

#include <optional>

#include "dartfield/request.hpp"
#include "render/bridge.hpp"

namespace dartfield::detail::gl {

/// Asks the driver once, so it serves one context.
class ContextDevice {
public:
    /// The context's CUDA device, if a request with this backend and device can work there. CUDA is
    /// not started for the cpu backend.
    [[nodiscard]] std::optional<int> shared_with(Backend backend, std::optional<int> device) {
        if (backend == Backend::cpu) return std::nullopt;
        if (!has_asked_) device_ = cuda_device_of_context();
        has_asked_ = true;
        return !device || device == device_ ? device_ : std::nullopt;
    }

private:
    bool has_asked_ = false;
    std::optional<int> device_;
};

}  // namespace dartfield::detail::gl
