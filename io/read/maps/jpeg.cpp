// JPEG, decoded by libjpeg-turbo into grey, RGB or CMYK.
#include <cstdio>  // jpeglib.h uses FILE, and includes nothing.

#include <jpeglib.h>
// This needs the configuration that jpeglib.h brings.
#include <jerror.h>

#include <algorithm>
#include <array>

#include "io/read/maps/decoding_trap.hpp"
#include "io/read/maps/formats.hpp"
#include "io/read/maps/image_builder.hpp"
#include "io/read/maps/orientation.hpp"

namespace dartfield::io {
namespace {

/// Packs RGB at the front of the row, by the plain formula that knows no colour profile.
void convert_inks(std::span<JSAMPLE> row, bool is_inverted) {
    const auto light = [&](JSAMPLE ink) { return is_inverted ? ink : 255 - ink; };
    for (std::size_t pixel = 0; pixel < row.size() / 4; ++pixel) {
        const int past_black = light(row[4 * pixel + 3]);
        for (std::size_t channel = 0; channel < 3; ++channel) {
            row[3 * pixel + channel] =
                static_cast<JSAMPLE>((light(row[4 * pixel + channel]) * past_black + 127) / 255);
        }
    }
}

class JpegDecoder {
public:
    explicit JpegDecoder(const InputFile& file) : file_(&file), trap_(decoding_trap(file, "JPEG")) {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = &trap_;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
    }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

    Image read(MapUse use) {
        trap_.guard([&] { read_header(); });
        require_plausible_size();
        trap_.guard([&] { jpeg_start_decompress(&jpeg_); });

        const PixelLayout layout{.width = static_cast<int>(jpeg_.output_width),
                                 .height = static_cast<int>(jpeg_.output_height),
                                 .channels = jpeg_.out_color_space == JCS_GRAYSCALE ? 1 : 3};
        ImageBuilder builder(layout, use);
        std::vector<JSAMPLE> row(std::size_t{jpeg_.output_width} * jpeg_.output_components);
        for (int index = 0; index < layout.height; ++index) {
            JSAMPROW start = row.data();
            trap_.guard([&] { jpeg_read_scanlines(&jpeg_, &start, 1); });
            // Adobe's programs, which write most such files, store 0 for full ink.
            if (jpeg_.out_color_space == JCS_CMYK) convert_inks(row, jpeg_.saw_Adobe_marker);
            builder.add_row<JSAMPLE>(row);
        }
        Image image = std::move(builder).finish();
        turn_upright(image, exif());
        return image;
    }

private:
    static void on_error(j_common_ptr jpeg) {
        std::array<char, JMSG_LENGTH_MAX> message{};
        jpeg->err->format_message(jpeg, message.data());
        static_cast<ErrorTrap*>(jpeg->client_data)
            ->spring(jpeg->err->msg_code == JWRN_JPEG_EOF ? "the file is cut short"
                                                          : message.data());
    }

    /// libjpeg only warns of missing or damaged data, and makes up pixels in its place.
    static void on_message(j_common_ptr jpeg, int level) {
        constexpr std::array<int, 4> harmless{JWRN_ADOBE_XFORM, JWRN_EXTRANEOUS_DATA,
                                              JWRN_JFIF_MAJOR, JWRN_NOT_SEQUENTIAL};
        const bool is_warning = level < 0;
        if (is_warning && std::ranges::count(harmless, jpeg->err->msg_code) == 0) on_error(jpeg);
    }

    void read_header() {
        constexpr unsigned whole_marker = 0xffff;
        jpeg_create_decompress(&jpeg_);
        jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(file_->bytes().data()),
                     file_->bytes().size());
        jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, whole_marker);
        jpeg_read_header(&jpeg_, TRUE);
        // Channels of no known meaning then fail to convert.
        if (jpeg_.out_color_space == JCS_UNKNOWN) jpeg_.out_color_space = JCS_RGB;
    }

    /// Huffman coding spends a bit or more on each block. Arithmetic coding has no such floor.
    void require_plausible_size() const {
        require_map_size(*file_, jpeg_.image_width, jpeg_.image_height);
        std::uint64_t blocks = 0;
        for (const auto& component : std::span(jpeg_.comp_info, jpeg_.num_components)) {
            blocks += std::uint64_t{component.width_in_blocks} * component.height_in_blocks;
        }
        if (!jpeg_.arith_code && blocks > 8 * jpeg_.src->bytes_in_buffer) {
            refuse_missing_pixels(*file_, jpeg_.image_width, jpeg_.image_height);
        }
    }

    /// XMP data uses the same kind of marker, and may come first.
    [[nodiscard]] std::string_view exif() const {
        for (const auto* marker = jpeg_.marker_list; marker; marker = marker->next) {
            const std::string_view data(reinterpret_cast<const char*>(marker->data),
                                        marker->data_length);
            if (data.starts_with(exif_prefix)) return data.substr(exif_prefix.size());
        }
        return {};
    }

    const InputFile* file_;
    ErrorTrap trap_;
    jpeg_error_mgr errors_{};
    jpeg_decompress_struct jpeg_{};
};

}  // namespace

Image read_jpeg(const InputFile& file, MapUse use) {
    return JpegDecoder(file).read(use);
}

}  // namespace dartfield::io
