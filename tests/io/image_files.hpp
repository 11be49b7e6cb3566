// Small PNG and JPEG files for the tests. A PNG is put together from its specification, without
// libpng.
#pragma once

#include <cstdio>  // jpeglib.h uses FILE, and includes nothing.

#include <jpeglib.h>
#include <zlib.h>

#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <string>

#include "tests/io/packed.hpp"

namespace dartfield::io::test {

inline std::string octets(std::initializer_list<int> values) {
    return {values.begin(), values.end()};
}

inline std::string png_chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    const auto sum = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
    const auto word = [](std::size_t value) {
        return packed<std::uint32_t>({static_cast<std::uint32_t>(value)}, std::endian::big);
    };
    return word(data.size()) + body + word(sum);
}

struct PngFile {
    enum Kind : char { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

    std::uint32_t width = 1;
    std::uint32_t height = 1;
    Kind kind = grey;
    int depth = 8;
    bool is_interlaced = false;
    std::vector<std::string> rows{};
    /// Chunks on either side of the pixels.
    std::string before{};
    std::string after{};

    [[nodiscard]] std::string bytes() const {
        std::string unfiltered;
        for (const std::string& row : rows) unfiltered += '\0' + row;
        uLongf size = compressBound(unfiltered.size());
        std::string deflated(size, '\0');
        compress(reinterpret_cast<Bytef*>(deflated.data()), &size,
                 reinterpret_cast<const Bytef*>(unfiltered.data()), unfiltered.size());
        const std::string header = packed<std::uint32_t>({width, height}, std::endian::big) +
                                   octets({depth, kind, 0, 0, is_interlaced});
        return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", header) + before +
               png_chunk("IDAT", deflated.substr(0, size)) + after + png_chunk("IEND", "");
    }
};

/// A TIFF directory with one entry.
inline std::string exif_orientation(std::uint16_t value, std::endian order) {
    const auto shorts = [&](const std::vector<std::uint16_t>& all) { return packed(all, order); };
    const auto word = [&](std::uint32_t one) { return packed<std::uint32_t>({one}, order); };
    return (order == std::endian::big ? "MM" : "II") + shorts({42}) + word(8) +
           shorts({1, 0x112, 3}) + word(1) + shorts({value, 0}) + word(0);
}

/// Each pixel that is given fills a block of 8 x 8, which JPEG keeps almost exactly.
struct JpegFile {
    static constexpr int block = 8;

    J_COLOR_SPACE given = JCS_GRAYSCALE;
    J_COLOR_SPACE stored = given;
    bool is_progressive = false;
    std::vector<std::vector<std::string>> pixels{};
    std::vector<std::string> app1_markers{};

    [[nodiscard]] std::string bytes() const {
        jpeg_error_mgr errors{};
        jpeg_compress_struct jpeg{};
        jpeg.err = jpeg_std_error(&errors);
        jpeg_create_compress(&jpeg);
        unsigned char* memory = nullptr;
        unsigned long size = 0;
        jpeg_mem_dest(&jpeg, &memory, &size);
        configure(jpeg);

        jpeg_start_compress(&jpeg, TRUE);
        for (const std::string& marker : app1_markers) {
            jpeg_write_marker(&jpeg, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(marker.data()),
                              static_cast<unsigned>(marker.size()));
        }
        for (unsigned y = 0; y < jpeg.image_height; ++y) {
            std::string row;
            for (unsigned x = 0; x < jpeg.image_width; ++x) row += pixels[y / block][x / block];
            auto* start = reinterpret_cast<JSAMPROW>(row.data());
            jpeg_write_scanlines(&jpeg, &start, 1);
        }
        jpeg_finish_compress(&jpeg);
        jpeg_destroy_compress(&jpeg);
        std::string file(reinterpret_cast<const char*>(memory), size);
        std::free(memory);
        return file;
    }

    void configure(jpeg_compress_struct& jpeg) const {
        jpeg.image_width = block * static_cast<unsigned>(pixels[0].size());
        jpeg.image_height = block * static_cast<unsigned>(pixels.size());
        jpeg.input_components = static_cast<int>(pixels[0][0].size());
        jpeg.in_color_space = given;
        jpeg_set_defaults(&jpeg);
        jpeg_set_colorspace(&jpeg, stored);
        jpeg_set_quality(&jpeg, 100, TRUE);
        if (is_progressive) jpeg_simple_progression(&jpeg);
    }
};

}  // namespace dartfield::io::test
