#include "c/map.hpp"

#include "c/arguments.hpp"

namespace dartfield::c {

static_assert(Texel{DARTFIELD_TEXEL_F32} == Texel::f32 &&
              Texel{DARTFIELD_TEXEL_F64} == Texel::f64 &&
              Texel{DARTFIELD_TEXEL_F16} == Texel::f16 && Texel{DARTFIELD_TEXEL_U8} == Texel::u8 &&
              Texel{DARTFIELD_TEXEL_U16} == Texel::u16);

Texel to_texel(dartfield_texel texel) {
    check_choice(texel, DARTFIELD_TEXEL_U16, "texel");
    return static_cast<Texel>(texel);
}

std::optional<Map> to_map(const dartfield_map* map, const char* name) {
    if (!map) return std::nullopt;
    const dartfield_map& given = required_struct(map, name);
    return Map{.data = given.data,
               .width = given.width,
               .height = given.height,
               .layers = to_layers(given.layers),
               .texel = to_texel(given.texel),
               .texel_bytes = given.texel_bytes,
               .row_bytes = given.row_bytes,
               .layer_bytes = given.layer_bytes,
               .memory = to_memory(given.memory),
               .texture = given.texture,
               .is_top_first = given.is_top_first};
}

dartfield_map to_c(const Map& map) {
    return {.data = map.data,
            .width = map.width,
            .height = map.height,
            .layers = map.layers,
            .texel = static_cast<dartfield_texel>(map.texel),
            .texel_bytes = map.texel_bytes,
            .row_bytes = map.row_bytes,
            .layer_bytes = map.layer_bytes,
            .memory = static_cast<dartfield_memory>(map.memory),
            .texture = map.texture,
            .is_top_first = map.is_top_first,
            .reserved = {}};
}

}  // namespace dartfield::c
