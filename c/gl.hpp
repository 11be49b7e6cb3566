// What differs between a build with OpenGL, in gl.cpp, and one without, in no_gl.cpp.
#pragma once

#include <vector>

#include "dartfield/dartfield.hpp"
#include "dartfield/gl.hpp"

namespace dartfield::c {

[[nodiscard]] Sampler make_sampler(gl::Context context);

/// The raster backend is always among them.
[[nodiscard]] std::vector<BackendStatus> all_backends();

}  // namespace dartfield::c
