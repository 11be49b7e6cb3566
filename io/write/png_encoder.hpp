// Encodes a PNG a few rows at a time, so that no picture has to be held whole.
#pragma once

#include <fmt/format.h>
#include <png.h>

#include <cmath>
#include <cstdint>
#include <exception>
#include <functional>
#include <new>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "dartfield/error.hpp"
#include "io/error_trap.hpp"
#include "io/write/output_file.hpp"

namespace dartfield::io {

class PngEncoder {
public:
    using Sink = std::function<void(std::string_view bytes)>;

    explicit PngEncoder(OutputFile& file)
        : PngEncoder(file, [&file](std::string_view bytes) { file.write(bytes); }) {}
    /// For a picture that is to be embedded in the file.
    PngEncoder(const OutputFile& file, Sink sink)
        : sink_(std::move(sink)), trap_([&file](std::string_view reason) {
              throw Error(fmt::format("cannot encode {}: {}", file.name(), reason));
          }) {}
    PngEncoder(const PngEncoder&) = delete;
    PngEncoder& operator=(const PngEncoder&) = delete;
    ~PngEncoder() { png_destroy_write_struct(&png_, &info_); }

    /// 8-bit sRGB, grey or in colour.
    void begin(int width, int height, bool has_colour, std::optional<double> pixels_per_inch = {}) {
        call([&] {
            png_ = png_create_write_struct(PNG_LIBPNG_VER_STRING, &trap_, on_error, nullptr);
            info_ = png_create_info_struct(png_);
        });
        if (!info_) throw std::bad_alloc();
        call([&] {
            png_set_write_fn(png_, this, on_write, [](png_structp /*png*/) {});
            png_set_IHDR(png_, info_, width, height, 8,
                         has_colour ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                         PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
            png_set_sRGB(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
            if (pixels_per_inch) {
                const auto per_metre = std::lround(*pixels_per_inch / 0.0254);
                png_set_pHYs(png_, info_, static_cast<png_uint_32>(per_metre),
                             static_cast<png_uint_32>(per_metre), PNG_RESOLUTION_METER);
            }
            png_write_info(png_, info_);
            // Up to three times as fast, and on scattered dots about as small.
            png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_NO_FILTERS);
            png_set_compression_level(png_, 3);
        });
    }

    /// Whole rows, from the top.
    void write(std::span<const std::uint8_t> samples) {
        const std::size_t row_size = png_get_rowbytes(png_, info_);
        for (std::size_t start = 0; start < samples.size(); start += row_size) {
            call([&] { png_write_row(png_, &samples[start]); });
        }
    }

    void finish() {
        call([&] { png_write_end(png_, info_); });
    }

private:
    static void on_error(png_structp png, png_const_charp message) {
        static_cast<ErrorTrap*>(png_get_error_ptr(png))->spring(message);
    }

    /// No exception may pass through libpng, so a failure waits until the call has returned.
    // NOLINTNEXTLINE(readability-non-const-parameter): libpng's signature.
    static void on_write(png_structp png, png_bytep bytes, std::size_t size) {
        auto& self = *static_cast<PngEncoder*>(png_get_io_ptr(png));
        try {
            self.sink_({reinterpret_cast<const char*>(bytes), size});
        } catch (...) {
            self.failure_ = std::current_exception();
        }
    }

    template <typename Calls>
    void call(const Calls& calls) {
        trap_.guard(calls);
        if (failure_) std::rethrow_exception(failure_);
    }

    Sink sink_;
    ErrorTrap trap_;
    std::exception_ptr failure_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
};

}  // namespace dartfield::io
