// The versions and the hardware: what `info` prints, and what heads a table of timings. Both
// functions try each backend, which starts CUDA where there is a GPU.
#pragma once

#include <string>

#include "apps/cli/output.hpp"

namespace dartfield::cli {

/// One line for the versions, and one for each backend.
[[nodiscard]] std::string machine_text();

/// An object with `version`, `pattern_version` and `backends`.
[[nodiscard]] Json machine_json();

}  // namespace dartfield::cli
