// A picture that steers the sampling: a density, a spacing or a mask.
#pragma once

#include <cstddef>
#include <cstdint>

namespace dartfield {

/// The type of a map's values. Whole numbers are read as shares of their largest, from 0 to 1.
enum class Texel : std::uint8_t { f32, f64, f16, u8, u16 };

enum class Memory : std::uint8_t {
    host,
    device,  ///< Of the request's CUDA device.
};

/// A view of texels that the caller owns, and leaves alone during a call. It is stretched over the
/// box, and each texel is a rectangle of one value.
///
///     {.data = floats, .width = 640, .height = 480}
///     {.data = pitched, .width = 640, .height = 480, .row_bytes = pitch, .memory = Memory::device}
///     {.texture = texture_object}
struct Map {
    /// The first texel of the first row, aligned for its type.
    const void* data = nullptr;
    int width = 0;
    int height = 0;
    /// One, or one for each class. In space they are the slices of a volume.
    int layers = 1;
    Texel texel = Texel::f32;
    /// From one texel, row or layer to the next; 0 means that they are packed. A wider step between
    /// texels picks one channel of several.
    std::size_t texel_bytes = 0;
    std::size_t row_bytes = 0;
    std::size_t layer_bytes = 0;
    Memory memory = Memory::host;
    /// A `cudaTextureObject_t`, in place of all the above: a 2D, 3D or layered array, or pitched
    /// memory. Its first channel is read as it is stored, whatever its filter and read mode.
    std::uint64_t texture = 0;
    /// The first row lies at the top of the box, as in an image file, and not at its low side.
    bool is_top_first = false;
};

/// A density up to this counts as 1, so that rounding in the caller's arithmetic does no harm.
inline constexpr double max_density = 1.000001;

/// The most texels in one layer, and along one side of it.
inline constexpr std::int64_t max_map_texels = std::int64_t{1} << 30;
inline constexpr int max_map_side = 1 << 20;
/// The most in a volume.
inline constexpr std::int64_t max_voxels = (std::int64_t{1} << 31) - 1;

[[nodiscard]] constexpr std::size_t bytes_of(Texel texel) {
    if (texel == Texel::f64) return 8;
    if (texel == Texel::f32) return 4;
    return texel == Texel::u8 ? 1 : 2;
}

}  // namespace dartfield
