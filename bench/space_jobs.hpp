// The jobs of `dartfield bench` in space. Their meshes and maps start in host memory, and their
// points end in the memory of the backend that makes them.
#pragma once

#include "bench/timing.hpp"

namespace dartfield::bench {

// Each is filled at a radius that gives about the options' count. The box is not used.

TimeJob box_in_space;
/// A Gaussian ball with a 10:1 step through it.
TimeJob density_volume;
/// These three take a rippled torus. A surface's points come with faces, places and normals.
TimeJob solid;
TimeJob surface;
TimeJob shaded_surface;

}  // namespace dartfield::bench
