// One frame of the viewer, whether it goes to a window or to a file. All lengths are in pixels.
#pragma once

#include <array>
#include <filesystem>
#include <string>

#include "apps/view/draw/canvas.hpp"
#include "apps/view/panels/panels.hpp"

namespace dartfield::view {

/// Dear ImGui, and its renderer in the current GL context.
class Gui {
public:
    Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();
};

class Viewer {
public:
    /// A `Gui` must outlive it.
    Viewer(const cli::ViewCommand& command, const Threads& threads)
        : session(command, threads), actions(session, command) {}

    Session session;
    Actions actions;

    void draw(GLuint framebuffer, std::array<int, 2> size, float scale);
    /// Whether another frame would show more, with nothing to wait for.
    [[nodiscard]] bool is_drawing() const { return !canvas_.is_complete(); }

    /// Of the frame that has just been drawn.
    void save_screenshot(const std::filesystem::path& path) const;
    /// What is on view.
    [[nodiscard]] std::string title() const;
    void print_figures() const;

private:
    Canvas canvas_;
    AnalysisPanel analysis_;
    std::array<int, 2> size_{};
    float themed_scale_ = 0;
};

}  // namespace dartfield::view
