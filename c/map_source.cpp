// Maps from the caller's GL textures and pixel buffers.
#include "c/map.hpp"
#include "c/status.hpp"
#include "dartfield/gl.hpp"

using namespace dartfield;
using namespace dartfield::c;

struct dartfield_map_source {
    gl::MapSource source;
    /// A copy of the source's device, for the caller's options to point to.
    int32_t device = 0;
};

dartfield_status dartfield_map_source_from_texture(uint32_t texture,
                                                   dartfield_map_source** source) {
    return create(source, "source", [&] { return gl::MapSource(texture); });
}

dartfield_status dartfield_map_source_from_pixels(const dartfield_pixel_buffer* pixels,
                                                  dartfield_map_source** source) {
    return create(source, "source", [&] {
        const dartfield_pixel_buffer& given = required_struct(pixels, "pixels");
        return gl::MapSource(gl::PixelBuffer{.buffer = given.buffer,
                                             .width = given.width,
                                             .height = given.height,
                                             .layers = to_layers(given.layers),
                                             .texel = to_texel(given.texel),
                                             .texel_bytes = given.texel_bytes,
                                             .row_bytes = given.row_bytes,
                                             .layer_bytes = given.layer_bytes,
                                             .offset = given.offset});
    });
}

dartfield_status dartfield_map_source_read(dartfield_map_source* source, dartfield_backend backend,
                                           const int32_t* device, dartfield_map* map) {
    return guarded([&] {
        dartfield_map_source& self = required(source, "source");
        dartfield_map& result = required(map, "map");
        result = to_c(self.source.read(to_backend(backend), to_device(device)));
        self.device = self.source.device().value_or(self.device);
    });
}

const int32_t* dartfield_map_source_device(const dartfield_map_source* source) {
    return source && source->source.device() ? &source->device : nullptr;
}

void dartfield_map_source_destroy(dartfield_map_source* source) {
    delete source;
}
