// OpenGL contexts: the caller's, and a headless one of our own.
#pragma once

#include <optional>
#include <string>

namespace dartfield::detail::gl {

/// An EGL or GLX context, only ever compared.
using ContextHandle = const void*;

/// Null if the thread has none.
[[nodiscard]] ContextHandle current_context();

/// Makes GL's functions callable, and returns the current context. Throws `BackendUnavailable` if
/// there is none, or it is older than OpenGL 4.5.
[[nodiscard]] ContextHandle require_context();

/// Starts a call in a context. Throws `InvalidRequest` unless it is current. Errors that its owner
/// has left unread are dropped, since GL cannot tell them from ours.
void enter_context(ContextHandle context);

/// The driver's name for what draws in the current context.
[[nodiscard]] std::string renderer_name();

/// An OpenGL 4.5 context with no window or display.
class HeadlessContext {
public:
    /// On the first EGL device that will do, or on the one that is the given CUDA device. Throws
    /// `BackendUnavailable` if there is none.
    explicit HeadlessContext(std::optional<int> cuda_device = std::nullopt);
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

    /// Makes the context current, and then whichever EGL context was before.
    class Scope {
    public:
        /// Throws `BackendUnavailable` if the thread cannot switch.
        explicit Scope(const HeadlessContext& context);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        void* own_display_;
        unsigned int api_;
        void* display_;
        void* draw_surface_;
        void* read_surface_;
        void* context_;
    };

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace dartfield::detail::gl
