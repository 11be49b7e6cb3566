// Every backend that this build has, with or without OpenGL.
#pragma once

#include <vector>

#include "dartfield/dartfield.hpp"

#ifdef DARTFIELD_HAS_GL
#include "dartfield/gl.hpp"
#endif

namespace dartfield {

inline Sampler full_sampler() {
#ifdef DARTFIELD_HAS_GL
    return gl::make_sampler();
#else
    return {};
#endif
}

inline std::vector<BackendStatus> all_backends() {
#ifdef DARTFIELD_HAS_GL
    return gl::backends();
#else
    std::vector<BackendStatus> all = backends();
    all.push_back({Backend::raster, false,
                   "this build has no OpenGL: install GLEW, EGL and Thrust, and build again"});
    return all;
#endif
}

}  // namespace dartfield
