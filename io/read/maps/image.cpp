// The views of an image, and images stacked as layers.
#include <algorithm>
#include <limits>
#include <new>

#include "dartfield/io.hpp"
#include "io/text.hpp"

namespace dartfield::io {
namespace {

template <typename Value>
Map view(const Image& image, const std::vector<Value>& values) {
    constexpr Texel whole = sizeof(Value) == 1 ? Texel::u8 : Texel::u16;
    constexpr Texel real = sizeof(Value) == 4 ? Texel::f32 : Texel::f64;
    return {.data = values.data(),
            .width = image.width,
            .height = image.height,
            .layers = image.layers,
            .texel = std::integral<Value> ? whole : real,
            .is_top_first = image.is_top_first};
}

/// The one type that holds the values of all the others.
template <typename Value>
std::vector<double> as_doubles(const std::vector<Value>& values) {
    constexpr double one = std::integral<Value> ? std::numeric_limits<Value>::max() : 1;
    std::vector<double> doubles(values.size());
    std::ranges::transform(values, doubles.begin(), [](Value value) { return value / one; });
    return doubles;
}

void widen(Image& image) {
    image.texels = std::visit([](const auto& values) { return as_doubles(values); }, image.texels);
}

template <typename Value>
void append_rows(std::vector<Value>& stack, const std::vector<Value>& values, const Image& shape,
                 bool flip) {
    for (std::ptrdiff_t layer = 0; layer < shape.layers; ++layer) {
        for (int row = 0; row < shape.height; ++row) {
            const int source = flip ? shape.height - 1 - row : row;
            const auto first = values.begin() + (layer * shape.height + source) * shape.width;
            stack.insert(stack.end(), first, first + shape.width);
        }
    }
}

void append_layers(Image& stack, Image image) {
    if (stack.texels.index() != image.texels.index()) {
        widen(stack);
        widen(image);
    }
    const bool flip = image.is_top_first != stack.is_top_first;
    std::visit(
        [&]<typename Values>(Values& values) {
            append_rows(values, std::get<Values>(image.texels), image, flip);
        },
        stack.texels);

    if (!stack.alpha.empty() || !image.alpha.empty()) {
        constexpr std::uint8_t opaque = 255;
        const std::size_t layer_size = std::size_t{1} * stack.width * stack.height;
        stack.alpha.resize(layer_size * stack.layers, opaque);
        image.alpha.resize(layer_size * image.layers, opaque);
        append_rows(stack.alpha, image.alpha, image, flip);
    }
    stack.layers += image.layers;
}

}  // namespace

Map Image::map() const& {
    return std::visit([&](const auto& values) { return view(*this, values); }, texels);
}

std::optional<Map> Image::alpha_map() const& {
    if (alpha.empty()) return std::nullopt;
    return view(*this, alpha);
}

Image read_map_layers(std::span<const std::filesystem::path> paths, MapUse use) try {
    if (paths.empty()) throw InvalidRequest("no map is named: give one file or more");
    Image stack = read_map(paths.front(), use);
    for (const std::filesystem::path& path : paths.subspan(1)) {
        Image image = read_map(path, use);
        if (image.width != stack.width || image.height != stack.height) {
            throw InvalidRequest(
                fmt::format("{} is {} x {}, but {} is {} x {}; give the layers of a map one size",
                            quote(path.native()), image.width, image.height,
                            quote(paths.front().native()), stack.width, stack.height));
        }
        append_layers(stack, std::move(image));
    }
    return stack;
} catch (const std::bad_alloc&) {
    throw OutOfMemory(fmt::format("the {} layers of the map do not fit in memory", paths.size()));
}

}  // namespace dartfield::io
