#include "render/context.hpp"

// GLEW must come before any other GL header.
#include <GL/glew.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>

#include <array>
#include <span>
#include <sstream>
#include <utility>

#include "dartfield/error.hpp"
#include "render/bridge.hpp"

namespace dartfield::detail::gl {
namespace {

std::string gl_text(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

/// Binds desktop GL as the thread's EGL interface, and returns the one that was bound.
EGLenum bind_desktop_gl() {
    const EGLenum callers = eglQueryAPI();
    eglBindAPI(EGL_OPENGL_API);
    return callers;
}

/// Null if the device has no display, or no OpenGL 4.5.
EGLContext make_context(EGLDisplay display) {
    // A display is shared by the whole process and is not counted, so it is never terminated.
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return EGL_NO_CONTEXT;
    constexpr std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                               4,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               5,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                               EGL_NONE};
    const EGLenum callers = bind_desktop_gl();
    EGLContext context =
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    eglBindAPI(callers);
    return context;
}

}  // namespace

ContextHandle current_context() {
    const ContextHandle egl = eglGetCurrentContext();
    return egl != nullptr ? egl : glXGetCurrentContext();
}

ContextHandle require_context() {
    const ContextHandle context = current_context();
    if (context == nullptr) {
        throw BackendUnavailable(
            "no OpenGL context is current on this thread: make one current first");
    }
    // OpenGL ES starts its version with a word, and so reads as 0.0.
    const std::string version = gl_text(GL_VERSION);
    std::pair<int, int> number;
    char point = 0;
    std::istringstream(version) >> number.first >> point >> number.second;
    if (number < std::pair(4, 5)) {
        throw BackendUnavailable("the context's OpenGL is " + version +
                                 ": ask for 4.5 or later, or use cuda or cpu");
    }
    // Linux's GL entry points serve every context. GLEW also looks for GLX, which EGL lacks.
    static const GLenum status = glewInit();
    if (status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) {
        throw BackendUnavailable(std::string("GLEW failed: ") +
                                 reinterpret_cast<const char*>(glewGetErrorString(status)));
    }
    return context;
}

void enter_context(ContextHandle context) {
    if (current_context() != context) {
        throw InvalidRequest(
            "the OpenGL context of the first call is not current: make it current again");
    }
    // There is a flag for each kind of error, and a lost context reports itself for ever.
    for (int flag = 0; flag < 8 && glGetError() != GL_NO_ERROR; ++flag) {
    }
}

std::string renderer_name() {
    return gl_text(GL_RENDERER);
}

HeadlessContext::HeadlessContext(std::optional<int> cuda_device) {
    const auto query_devices =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 64> devices{};
    EGLint count = 0;
    if (query_devices != nullptr) query_devices(devices.size(), devices.data(), &count);

    for (EGLDeviceEXT device : std::span(devices).first(count)) {
        display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        context_ = make_context(display_);
        if (context_ == EGL_NO_CONTEXT) continue;
        try {
            const Scope scope(*this);
            if (!cuda_device || cuda_device_of_context() == cuda_device) return;
        } catch (...) {
            eglDestroyContext(display_, context_);
            throw;
        }
        eglDestroyContext(display_, context_);
    }
    const std::string where = cuda_device ? " on CUDA device " + std::to_string(*cuda_device) : "";
    throw BackendUnavailable(
        "EGL offers no OpenGL 4.5" + where +
        ", so raster cannot run: install a driver such as Mesa, or use cuda or cpu");
}

HeadlessContext::~HeadlessContext() {
    eglDestroyContext(display_, context_);
}

HeadlessContext::Scope::Scope(const HeadlessContext& context)
    : own_display_(context.display_),
      api_(bind_desktop_gl()),
      display_(eglGetCurrentDisplay()),
      draw_surface_(eglGetCurrentSurface(EGL_DRAW)),
      read_surface_(eglGetCurrentSurface(EGL_READ)),
      context_(eglGetCurrentContext()) {
    if (eglMakeCurrent(own_display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context.context_) ==
        EGL_FALSE) {
        const bool is_display_gone = eglGetError() == EGL_NOT_INITIALIZED;
        eglBindAPI(api_);
        throw BackendUnavailable(
            is_display_gone
                ? "the headless context's EGL display has been terminated: make a new sampler"
                : "the thread cannot switch to a headless context, as when a GLX one is current: "
                  "use gl::Context::current");
    }
}

HeadlessContext::Scope::~Scope() {
    eglMakeCurrent(context_ == EGL_NO_CONTEXT ? own_display_ : display_, draw_surface_,
                   read_surface_, context_);
    eglBindAPI(api_);
}

}  // namespace dartfield::detail::gl
