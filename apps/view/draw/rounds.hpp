// Draws one moment of a recording of the engine's loop.
#pragma once

#include <vector>

#include "apps/view/draw/brush.hpp"
#include "apps/view/look.hpp"

namespace dartfield::view {

class RoundsPicture {
public:
    explicit RoundsPicture(const gl::Recording& recording);

    /// The step must be one of the recording's.
    void draw(Brush& brush, const gl::Recording& recording, const Look& look) const;

private:
    struct Lists {
        Vertices pixels;
        Vertices darts;
        Vertices kept;
    };

    void draw_pixels(Brush& brush, const gl::Recording& recording, const Look& look) const;

    std::vector<Lists> rounds_;
    Object coverage_;
};

}  // namespace dartfield::view
