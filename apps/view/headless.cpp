#include <cmath>

#include "apps/view/drag_timer.hpp"
#include "apps/view/hosts.hpp"
#include "apps/view/viewer.hpp"

namespace dartfield::view {

void run_without_display(const cli::ViewCommand& command) {
    if (io::output_format(*command.screenshot) != io::Format::png)
        throw InvalidRequest("--screenshot writes a PNG: give a name that ends in .png");
    const detail::gl::HeadlessContext context(command.sampling.options.device);
    const detail::gl::HeadlessContext::Scope scope(context);
    static_cast<void>(detail::gl::require_context());
    const Gui gui;
    Viewer viewer(command, {});
    Session& session = viewer.session;

    const auto scale = static_cast<float>(command.scale.value_or(1));
    const auto pixels = [&](int axis) {
        return static_cast<int>(std::lround(scale * static_cast<float>(command.window[axis])));
    };
    DrawSurface surface;
    const auto draw = [&] {
        surface.bind({pixels(0), pixels(1)});
        viewer.draw(surface.name(), {pixels(0), pixels(1)}, scale);
        if (session.notice && session.notice->error) std::rethrow_exception(session.notice->error);
    };
    const auto settle = [&] {
        // A pane needs a frame or two to find its height.
        for (int calm = 0; calm < 3; calm = session.is_busy() || viewer.is_drawing() ? 0 : calm + 1)
            draw();
    };

    for (DragTimer timer; command.bench && timer.drag(viewer.actions); glFinish()) draw();
    settle();
    viewer.save_screenshot(*command.screenshot);
    if (command.sampling.output) {
        session.export_to(*command.sampling.output);
        draw();
    }
    if (command.sampling.json) viewer.print_figures();
}

}  // namespace dartfield::view
