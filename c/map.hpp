// Translates maps between C and C++.
#pragma once

#include <optional>

#include "dartfield/dartfield.h"
#include "dartfield/map.hpp"

namespace dartfield::c {

[[nodiscard]] Texel to_texel(dartfield_texel texel);

/// A struct of zeros has the defaults, so 0 layers mean one.
[[nodiscard]] constexpr int to_layers(std::int32_t layers) {
    return layers == 0 ? 1 : layers;
}

/// NULL is no map.
[[nodiscard]] std::optional<Map> to_map(const dartfield_map* map, const char* name);
[[nodiscard]] dartfield_map to_c(const Map& map);

}  // namespace dartfield::c
