// How a scene is shown. Changing it needs no sampling.
#pragma once

#include <cstdint>
#include <optional>

#include "apps/cli/view_command.hpp"
#include "apps/view/camera.hpp"

namespace dartfield::view {

using cli::Phase;
using cli::Slice;
using cli::Step;
using cli::Style;

struct Look {
    Camera camera;
    Style style = Style::dots;
    /// Only so many points are shown.
    std::optional<std::uint64_t> prefix{};
    /// If the scene has a recording, this moment of it is shown.
    Step step{};
    Slice slice{};
    /// Pixels to a unit of the window's layout.
    float scale = 1;

    friend bool operator==(const Look&, const Look&) = default;
};

}  // namespace dartfield::view
