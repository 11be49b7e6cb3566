// What every program does around its work: any failure becomes one line and a status.
#pragma once

#include <exception>
#include <functional>
#include <string>

#include "apps/cli/commands.hpp"

namespace dartfield::cli {

/// One line for a user.
[[nodiscard]] std::string message_of(const std::exception& error);

/// Returns the status for `main`.
[[nodiscard]] int run_program(const std::function<ExitStatus()>& work);

}  // namespace dartfield::cli
