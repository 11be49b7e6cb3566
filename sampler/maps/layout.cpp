#include "sampler/maps/layout.hpp"

#include <array>
#include <utility>

#include "dartfield/error.hpp"
#include "sampler/text.hpp"

namespace dartfield::detail {
namespace {

struct Steps {
    std::size_t texel;
    std::size_t row;
    std::size_t layer;
};

Steps steps_of(const Map& map) {
    const std::size_t texel = map.texel_bytes != 0 ? map.texel_bytes : bytes_of(map.texel);
    const std::size_t row = map.row_bytes != 0 ? map.row_bytes : texel * map.width;
    return {texel, row, map.layer_bytes != 0 ? map.layer_bytes : row * map.height};
}

}  // namespace

std::string name_of(MapUse use) {
    constexpr std::array names{"the density map", "the spacing map", "the mask"};
    return names[static_cast<int>(use)];
}

void check_layout(const Map& map, MapUse use, std::size_t class_count) {
    const auto refuse = [&](const std::string& problem) {
        throw InvalidRequest(name_of(use) + " " + problem);
    };
    if (map.texture != 0) {
        if (map.data != nullptr) refuse("has both data and a texture: give one of them");
        return;
    }
    if (map.data == nullptr) refuse("has no texels: give it data or a texture");
    if (map.texel > Texel::u16 || map.memory > Memory::device) {
        refuse("has an unknown texel type or kind of memory: give one of their constants");
    }
    if (map.width < 1 || map.height < 1 || map.width > max_map_side || map.height > max_map_side ||
        std::int64_t{map.width} * map.height > max_map_texels) {
        refuse("is " + std::to_string(map.width) + " x " + std::to_string(map.height) +
               " texels: give sides from 1 to " + std::to_string(max_map_side) + ", and at most " +
               std::to_string(max_map_texels) + " in all");
    }
    if (map.layers != 1 && (map.layers < 1 || std::cmp_not_equal(map.layers, class_count))) {
        refuse("has " + std::to_string(map.layers) + " layers: give one" +
               (class_count > 1
                    ? ", or one for each of the " + std::to_string(class_count) + " classes"
                    : ", or a class for each"));
    }
    const auto [texel, row, layer] = steps_of(map);
    const std::size_t size = bytes_of(map.texel);
    if ((reinterpret_cast<std::uintptr_t>(map.data) | texel | row | layer) % size != 0) {
        refuse("is not aligned: make its address and its steps multiples of " +
               std::to_string(size) + " bytes");
    }
    // Rows may interleave, as in a transposed array. Overlapping ones mean a pitch in texels.
    if (map.height > 1 && row < texel * map.width && texel < row * map.height) {
        refuse("has rows only " + std::to_string(row) + " bytes apart: give row_bytes in bytes");
    }
}

void check_volume_layout(const Map& map, MapUse use) {
    const double voxels = static_cast<double>(map.width) * map.height * map.layers;
    if (map.texture == 0 && (map.layers < 1 || map.layers > max_map_side || voxels > max_voxels)) {
        throw InvalidRequest(name_of(use) + " is " + std::to_string(map.width) + " x " +
                             std::to_string(map.height) + " x " + std::to_string(map.layers) +
                             " voxels: give sides from 1 to " + std::to_string(max_map_side) +
                             ", and at most " + std::to_string(max_voxels) + " in all");
    }
    check_layout(map, use, map.layers);
}

std::size_t span_bytes(const Map& map) {
    const auto [texel, row, layer] = steps_of(map);
    return (map.layers - 1) * layer + (map.height - 1) * row + (map.width - 1) * texel +
           bytes_of(map.texel);
}

Texels layer_of(const Map& map, int class_index, const Box2& box) {
    const Steps steps = steps_of(map);
    const auto row = static_cast<std::ptrdiff_t>(steps.row);
    const std::byte* const start =
        static_cast<const std::byte*>(map.data) + (map.layers == 1 ? 0 : class_index * steps.layer);
    return {.first = map.is_top_first ? start + (map.height - 1) * row : start,
            .texel_step = static_cast<std::ptrdiff_t>(steps.texel),
            .row_step = map.is_top_first ? -row : row,
            .type = map.texel,
            .stretch = Stretch::over(box, map.width, map.height)};
}

void refuse_texel(const Map& map, MapUse use, int layer, std::uint64_t index, double value) {
    constexpr std::array remedies{"give values from 0 to 1",
                                  "give radii above 0, or infinity for no points",
                                  "give 0 for no points, and any other number elsewhere"};
    const std::uint64_t row = index / map.width;
    throw InvalidRequest(name_of(use) + " is " + exact_text(value) + " in column " +
                         std::to_string(index % map.width) + " of row " +
                         std::to_string(map.is_top_first ? map.height - 1 - row : row) +
                         (map.layers > 1 ? " of layer " + std::to_string(layer) : "") + ": " +
                         remedies[static_cast<int>(use)]);
}

}  // namespace dartfield::detail
