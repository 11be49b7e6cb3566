// A stereo pair whose depths are known: balls on a ground that recedes under a blank sky.
#pragma once

#include "examples/stereo/image.hpp"

namespace stereo {

[[nodiscard]] Pair render_scene();

/// In pixels, at a pixel of the left image; 0 in the sky.
[[nodiscard]] float true_disparity(int x, int y);

}  // namespace stereo
