// PNG, decoded by libpng into grey or RGB of 8 or 16 bits, with or without alpha.
#include <png.h>

#include <bit>
#include <cstring>
#include <new>

#include "io/read/maps/decoding_trap.hpp"
#include "io/read/maps/formats.hpp"
#include "io/read/maps/image_builder.hpp"
#include "io/read/maps/orientation.hpp"

namespace dartfield::io {
namespace {

class PngDecoder {
public:
    explicit PngDecoder(const InputFile& file)
        : file_(&file), rest_(file.bytes()), trap_(decoding_trap(file, "PNG")) {}
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Image read(MapUse use) {
        trap_.guard([&] {
            png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, &trap_, on_error, on_warning);
            info_ = png_create_info_struct(png_);
        });
        if (!info_) throw std::bad_alloc();
        trap_.guard([&] { read_header(); });
        require_plausible_size();

        const PixelLayout layout = choose_layout();
        ImageBuilder builder(layout, use);
        if (layout.max_sample == 0xff) {
            read_rows<std::uint8_t>(layout, builder);
        } else {
            read_rows<std::uint16_t>(layout, builder);
        }
        // The Exif data may follow the pixels.
        trap_.guard([&] { png_read_end(png_, info_); });
        Image image = std::move(builder).finish();
        turn_upright(image, exif());
        return image;
    }

private:
    static void on_error(png_structp png, png_const_charp message) {
        static_cast<ErrorTrap*>(png_get_error_ptr(png))->spring(message);
    }

    /// Without a callback, libpng would print it.
    static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

    static void on_read(png_structp png, png_bytep out, std::size_t size) {
        std::string_view& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
        if (size > rest.size()) png_error(png, "the file is cut short");
        std::memcpy(out, rest.data(), size);
        rest.remove_prefix(size);
    }

    void read_header() {
        png_set_read_fn(png_, &rest_, on_read);
        // The size is judged later, with a better message.
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // By default a damaged tRNS or eXIf chunk is dropped, which would change the map.
        png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
        // Text and colour profiles are not used, and may inflate to any size.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT,
                                    reinterpret_cast<png_const_bytep>("eXIf"), 1);
        png_read_info(png_, info_);
    }

    void require_plausible_size() const {
        // At best, deflate codes 258 bytes in two bits.
        constexpr std::uint64_t best_compression = 1032;
        const std::uint64_t width = png_get_image_width(png_, info_);
        const std::uint64_t height = png_get_image_height(png_, info_);
        require_map_size(*file_, width, height);
        if (height * png_get_rowbytes(png_, info_) > best_compression * rest_.size()) {
            refuse_missing_pixels(*file_, width, height);
        }
    }

    PixelLayout choose_layout() {
        trap_.guard([&] {
            // A palette becomes RGB, fewer than 8 bits become 8, and tRNS becomes alpha.
            png_set_expand(png_);
            if (std::endian::native == std::endian::little) png_set_swap(png_);
            passes_ = png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
        });
        return {.width = static_cast<int>(png_get_image_width(png_, info_)),
                .height = static_cast<int>(png_get_image_height(png_, info_)),
                .channels = png_get_channels(png_, info_),
                .max_sample = (1U << png_get_bit_depth(png_, info_)) - 1};
    }

    /// Each pass of an interlaced image adds pixels all over it, so then every row must be kept.
    template <typename Sample>
    void read_rows(const PixelLayout& layout, ImageBuilder& builder) {
        std::vector<std::vector<Sample>> rows(passes_ > 1 ? layout.height : 1);
        for (int pass = 1; pass <= passes_; ++pass) {
            for (int index = 0; index < layout.height; ++index) {
                std::vector<Sample>& row = rows[index % rows.size()];
                row.resize(layout.row_samples());
                trap_.guard(
                    [&] { png_read_row(png_, reinterpret_cast<png_bytep>(row.data()), nullptr); });
                if (pass == passes_) builder.add_row<Sample>(row);
            }
        }
    }

    [[nodiscard]] std::string_view exif() const {
        png_uint_32 size = 0;
        png_bytep data = nullptr;
        png_get_eXIf_1(png_, info_, &size, &data);
        return {reinterpret_cast<const char*>(data), size};
    }

    const InputFile* file_;
    std::string_view rest_;
    ErrorTrap trap_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
    int passes_ = 1;
};

}  // namespace

Image read_png(const InputFile& file, MapUse use) {
    return PngDecoder(file).read(use);
}

}  // namespace dartfield::io
