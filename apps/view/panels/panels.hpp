// The window's panels. Each draws itself, and does what its controls ask.
#pragma once

#include <imgui.h>

#include <memory>

#include "apps/view/actions.hpp"
#include "render/objects.hpp"

namespace dartfield::view {

/// The canvas's place in the window, with y down.
struct Area {
    ImVec2 top_left;
    ImVec2 bottom_right;

    [[nodiscard]] float width() const { return bottom_right.x - top_left.x; }
    [[nodiscard]] float height() const { return bottom_right.y - top_left.y; }
};

/// To the left of the canvas.
void controls_panel(Actions& actions, const Area& canvas);

/// Over the canvas, while there is a recording: what this phase does.
void rounds_panel(Actions& actions, const Area& canvas);
/// Among the controls, at the same time: play, step, and the plot of convergence.
void rounds_controls(Actions& actions);

/// The mouse on the canvas, and what is drawn over it: the brush, the largest gap and any notice.
void canvas_overlay(Actions& actions, const Area& canvas);

class AnalysisPanel {
public:
    void draw(const Session& session, const Area& canvas);

private:
    /// Those that the texture was made from.
    std::shared_ptr<const Figures> figures_;
    detail::gl::Object spectrum_;
};

}  // namespace dartfield::view
