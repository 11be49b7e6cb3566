// From the words that the user typed to a command.
#pragma once

#include <optional>
#include <span>

#include "apps/cli/commands.hpp"
#include "apps/cli/view_command.hpp"

namespace dartfield::cli {

/// Takes `argv`, the program's name included. Returns nothing if it asked for help or the version,
/// which has then been printed. Throws `InvalidRequest` for anything that it does not understand.
[[nodiscard]] std::optional<Command> parse_command_line(std::span<const char* const> words);

/// The same for `dartfield-view`.
[[nodiscard]] std::optional<ViewCommand> parse_view_line(std::span<const char* const> words);

}  // namespace dartfield::cli
