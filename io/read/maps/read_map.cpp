// Picks the format that a map's first bytes name, and runs it. Pictures that were saved from the
// web often have the wrong extension.
#include <algorithm>
#include <array>

#include "dartfield/io.hpp"
#include "io/read/maps/formats.hpp"
#include "io/read/npy.hpp"
#include "io/text.hpp"

namespace dartfield::io {
namespace {

struct Reader {
    std::string_view signature;
    Image (*read)(const InputFile&, MapUse);
};

constexpr std::array<Reader, 9> readers{{
    {"\x89PNG", read_png},
    {"\xFF\xD8", read_jpeg},
    {"P1", read_netpbm},
    {"P2", read_netpbm},
    {"P3", read_netpbm},
    {"P4", read_netpbm},
    {"P5", read_netpbm},
    {"P6", read_netpbm},
    {npy_magic,
     [](const InputFile& file, MapUse use) { return read_array_map(file, use, ArrayShape::map); }},
}};

/// The sampler refuses a spacing of 0 too, but knows neither the file nor that it was a picture.
void refuse_black_pixels(const InputFile& file, const Image& image) {
    const auto check = [&](const auto& values) {
        const auto black = std::find(values.begin(), values.end(), 0);
        if (black == values.end()) return;
        const auto index = black - values.begin();
        file.refuse(
            fmt::format("the pixel at column {}, row {} is black, which is a spacing of 0; make it "
                        "brighter, or transparent for no points",
                        index % image.width, index / image.width));
    };
    std::visit(check, image.texels);
}

Image read_any_map(const InputFile& file, MapUse use) {
    for (const Reader& reader : readers) {
        if (!file.text().starts_with(reader.signature)) continue;
        Image image = reader.read(file, use);
        if (use == MapUse::spacing && image.is_top_first) refuse_black_pixels(file, image);
        return image;
    }
    file.refuse(fmt::format("{}; save the map as PNG, JPEG, PBM, PGM, PPM or .npy",
                            file.bytes().empty() ? "the file is empty" : "the format is unknown"));
}

}  // namespace

void require_map_size(const InputFile& file, std::uint64_t width, std::uint64_t height) {
    if (width == 0 || height == 0) {
        file.refuse(fmt::format("the map is {} x {}; give it a pixel or more", width, height));
    }
    if (std::max(width, height) > max_map_side || width * height > max_map_texels) {
        file.refuse(
            fmt::format("the header declares {} x {} pixels; scale the map down to {} a side and "
                        "{} in all",
                        width, height, max_map_side, max_map_texels));
    }
}

void refuse_missing_pixels(const InputFile& file, std::uint64_t width, std::uint64_t height) {
    file.refuse(
        fmt::format("the file is cut short of the {} x {} pixels that its header declares; copy or "
                    "save it again",
                    width, height));
}

Image read_map(const std::filesystem::path& path, MapUse use) {
    return read_file(path, [&](const InputFile& file) { return read_any_map(file, use); });
}

Image read_volume(const std::filesystem::path& path, MapUse use) {
    return read_file(path, [&](const InputFile& file) {
        if (!file.bytes().starts_with(npy_magic)) {
            file.refuse("a map in 3D is a volume; save a .npy array indexed [z, y, x]");
        }
        return read_array_map(file, use, ArrayShape::volume);
    });
}

}  // namespace dartfield::io
