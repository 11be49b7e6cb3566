// A map's size and strides, whatever its values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "dartfield/request.hpp"
#include "sampler/maps/texels.hpp"

namespace dartfield::detail {

enum class MapUse : std::uint8_t { density, spacing, mask };

/// Such as "the density map".
[[nodiscard]] std::string name_of(MapUse use);

[[nodiscard]] inline bool is_on_device(const Map& map) {
    return map.texture != 0 || map.memory == Memory::device;
}

/// Throws `InvalidRequest` unless the map can be read, with one layer or one for each class. A
/// texture can be checked in full only once it has been imported.
void check_layout(const Map& map, MapUse use, std::size_t class_count);

/// The same for a map whose layers are the slices of a volume.
void check_volume_layout(const Map& map, MapUse use);

/// From the start of the first texel to the end of the last.
[[nodiscard]] std::size_t span_bytes(const Map& map);

/// The layer that serves a class.
[[nodiscard]] Texels layer_of(const Map& map, int class_index, const Box2& box);

/// Throws `InvalidRequest` for the texel that is `index` places from the layer's low corner.
[[noreturn]] void refuse_texel(const Map& map, MapUse use, int layer, std::uint64_t index,
                               double value);

}  // namespace dartfield::detail
