// The picture of a scene. It is kept between frames, so the panels cost nothing of it, and many
// points are drawn over several, so that a slow rasterizer never holds up the window.
#pragma once

#include <memory>
#include <optional>

#include "apps/view/draw/backdrop.hpp"
#include "apps/view/draw/rounds.hpp"
#include "apps/view/draw/surface.hpp"

namespace dartfield::view {

/// The most copies of a periodic box that are drawn along an axis.
inline constexpr int most_tiles = 9;

class Canvas {
public:
    Canvas();

    /// Draws the next part of the picture, and copies all of it into a framebuffer, from a column
    /// on. There may be no scene.
    void draw(const std::shared_ptr<const Scene>& scene, const Look& look, GLuint target, int left);

    [[nodiscard]] bool is_complete() const { return share_.first == share_.step; }

private:
    void begin(const std::shared_ptr<const Scene>& scene, const Look& look);
    void draw_points();
    /// Calls `action(is_copy)` for each tile on view, with the brush aimed at it.
    template <typename Action>
    void each_tile(Action action);

    double points_per_frame_;
    Brush brush_;
    DrawSurface surface_;
    Backdrop backdrop_;
    std::optional<RoundsPicture> rounds_;
    std::shared_ptr<const Scene> scene_;
    std::optional<Look> look_;
    /// What is to be drawn next.
    Share share_;
};

}  // namespace dartfield::view
