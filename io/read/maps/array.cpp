// A NumPy array as a map: [y, x], [class, y, x] or [z, y, x].
#include <array>
#include <cmath>
#include <limits>
#include <string>

#include "io/read/maps/formats.hpp"
#include "io/read/maps/image_builder.hpp"
#include "io/read/npy.hpp"
#include "io/scalar.hpp"
#include "io/text.hpp"

namespace dartfield::io {
namespace {

/// IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction.
double load_half(const char* bytes, std::endian order) {
    const auto bits = static_cast<int>(load_scalar<std::uint16_t>(bytes, order));
    const int exponent = (bits >> 10) & 0x1f;
    const int fraction = bits & 0x3ff;
    const double sign = bits >> 15 ? -1 : 1;
    if (exponent == 0) return sign * std::ldexp(fraction, -24);
    if (exponent < 0x1f) return sign * std::ldexp(0x400 + fraction, exponent - 25);
    return fraction == 0 ? sign * std::numeric_limits<double>::infinity()
                         : std::numeric_limits<double>::quiet_NaN();
}

double load_bool(const char* bytes, std::endian /*order*/) {
    return *bytes != 0;
}

ScalarType find_type(const InputFile& file, const NpyArray& array) {
    const std::string_view name = array.type_name();
    if (const ScalarType* const type = find_scalar_type(name)) return *type;
    if (name == "b1") return {{name}, 1, load_bool};
    if (name == "f2") return {{name}, 2, load_half};
    // NumPy, too, takes this to be the long double of the machine that reads it.
    if (name == "f16" && sizeof(long double) == 16) return {{name}, 16, load_scalar<long double>};
    file.refuse(fmt::format("the dtype is {}; convert the array to floats, integers or bool",
                            excerpt(array.dtype)));
}

/// Layers, rows and columns.
using Sides = std::array<std::size_t, 3>;

Sides find_sides(const InputFile& file, const NpyArray& array, MapUse use, ArrayShape kind) {
    const std::vector<std::size_t>& shape = array.shape;
    const auto refuse = [&](std::string_view remedy) {
        file.refuse(fmt::format("the shape is {}{}", array.quoted_shape, remedy));
    };
    if (kind == ArrayShape::list) {
        const bool is_column = shape.size() == 1 || (shape.size() == 2 && shape[1] == 1);
        if (!is_column) refuse("; save a 1-D array, with a value for each vertex");
        return {1, 1, shape[0]};
    }
    constexpr std::size_t most_channels = 4;
    if (kind == ArrayShape::map && shape.size() == 3 && shape[2] <= most_channels &&
        std::min(shape[0], shape[1]) > most_channels) {
        refuse(
            ", which looks like an image with its colour channels last; save one channel, as "
            "array[..., 0]");
    }
    if (use == MapUse::picture && (kind == ArrayShape::volume || shape.size() != 2)) {
        refuse("; save a 2D array, indexed [y, x]");
    }
    const bool is_flat = kind == ArrayShape::map && shape.size() == 2;
    if (!is_flat && (shape.size() != 3 || shape[0] < 1 || shape[0] > max_map_side)) {
        refuse(kind == ArrayShape::volume
                   ? "; in 3D, save a volume indexed [z, y, x]"
                   : "; save an array indexed [y, x], [class, y, x] or [z, y, x]");
    }
    const Sides sides{is_flat ? 1 : shape[0], shape[shape.size() - 2], shape.back()};
    require_map_size(file, sides[2], sides[1]);
    return sides;
}

/// The remedy if the use cannot take the value, or else nothing. The sampler has the same limits,
/// but cannot say which file broke them.
std::string_view objection(double value, MapUse use) {
    if (use == MapUse::spacing) {
        return value > 0 ? "" : "give spacings above 0, and infinity for no points";
    }
    if (use == MapUse::mask) return value >= 0 ? "" : "give 0 for no points, and more elsewhere";
    return value >= 0 && value <= max_density ? "" : "scale the values to lie from 0 to 1";
}

class ArrayDecoder {
public:
    ArrayDecoder(const InputFile& file, MapUse use, ArrayShape shape)
        : file_(&file),
          use_(use),
          array_(parse_npy(file)),
          type_(find_type(file, array_)),
          sides_(find_sides(file, array_, use, shape)) {
        require_items(file, array_, size(), type_.size, "values");
    }

    [[nodiscard]] Image read() const {
        Image image{.width = static_cast<int>(sides_[2]),
                    .height = static_cast<int>(sides_[1]),
                    .layers = static_cast<int>(sides_[0])};
        if (use_ == MapUse::picture) {
            image.texels = load_picture(image.width, image.height);
        } else if (use_ == MapUse::mask || white() == 0xff) {
            image.texels = load<std::uint8_t>();
        } else if (white() == 0xffff) {
            image.texels = load<std::uint16_t>();
        } else if (type_.size <= 2 || type_.is_float32()) {
            image.texels = load<float>();
        } else {
            image.texels = load<double>();
        }
        return image;
    }

private:
    [[nodiscard]] std::size_t size() const { return sides_[0] * sides_[1] * sides_[2]; }

    /// The types that images come in are shares of their largest value, unless they are lengths.
    [[nodiscard]] double white() const {
        if (use_ == MapUse::spacing) return 1;
        if (array_.type_name() == "u1") return 0xff;
        return array_.type_name() == "u2" ? 0xffff : 1;
    }

    template <typename Value>
    [[nodiscard]] std::vector<Value> load() const {
        const auto [layers, rows, columns] = sides_;
        const Sides strides = array_.is_fortran_order ? Sides{1, layers, layers * rows}
                                                      : Sides{rows * columns, columns, 1};
        const std::endian order = array_.byte_order();
        const double one = white();
        std::vector<Value> texels;
        texels.reserve(size());
        for (std::size_t layer = 0; layer < layers; ++layer) {
            for (std::size_t y = 0; y < rows; ++y) {
                for (std::size_t x = 0; x < columns; ++x) {
                    const std::size_t index = layer * strides[0] + y * strides[1] + x * strides[2];
                    const double value = type_.load(&array_.data[index * type_.size], order) / one;
                    if (!objection(value, use_).empty()) refuse_value(value, {layer, y, x});
                    texels.push_back(to_texel<Value>(use_ == MapUse::mask ? value != 0 : value));
                }
            }
        }
        return texels;
    }

    /// The values are sRGB greys, as those of an image are.
    [[nodiscard]] Image::Texels load_picture(int width, int height) const {
        const std::vector<std::uint16_t> greys = load<std::uint16_t>();
        ImageBuilder builder({.width = width, .height = height, .max_sample = 0xffff}, use_);
        for (std::size_t start = 0; start < greys.size(); start += width) {
            builder.add_row(std::span(greys).subspan(start, width));
        }
        return std::move(builder).finish().texels;
    }

    [[noreturn]] void refuse_value(double value, const Sides& place) const {
        const std::string text =
            type_.is_float32() ? fmt::to_string(static_cast<float>(value)) : fmt::to_string(value);
        file_->refuse(fmt::format("the value at [{}] is {}; {}",
                                  fmt::join(std::span(place).last(array_.shape.size()), ", "), text,
                                  objection(value, use_)));
    }

    const InputFile* file_;
    MapUse use_;
    NpyArray array_;
    ScalarType type_;
    Sides sides_;
};

}  // namespace

Image read_array_map(const InputFile& file, MapUse use, ArrayShape shape) {
    return ArrayDecoder(file, use, shape).read();
}

}  // namespace dartfield::io
