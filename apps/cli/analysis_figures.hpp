// What `dartfield analyze` prints.
#pragma once

#include <string>

#include "apps/cli/output.hpp"
#include "dartfield/analyze.hpp"

namespace dartfield::cli {

[[nodiscard]] Json analysis_json(const Analysis& analysis, bool with_spectrum);
/// The figures alone, without the curves.
[[nodiscard]] std::string analysis_text(const Analysis& analysis);

}  // namespace dartfield::cli
