// The two places where the viewer runs.
#pragma once

#include "apps/cli/view_command.hpp"

namespace dartfield::view {

/// Until the window is closed. Throws `Error` if there is no display or no OpenGL 4.5.
void run_in_window(const cli::ViewCommand& command);

/// Does all the work on this thread, writes the screenshot, and throws where the window would show
/// a failure.
void run_without_display(const cli::ViewCommand& command);

}  // namespace dartfield::view
