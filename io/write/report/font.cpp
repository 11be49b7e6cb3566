#include "io/write/report/font.hpp"

// A private copy, so that the installed library needs no other and clashes with none.
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include <stb/stb_truetype.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "embedded/font.hpp"

namespace dartfield::io {
namespace {

/// Takes one character off the front.
int take_character(std::string_view& text) {
    constexpr int replacement = 0xFFFD;
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    const int length = std::countl_one(lead);
    if (length == 0) return lead;
    if (length == 1 || length > 4) return replacement;
    int character = lead & (0x7F >> length);
    for (int byte = 1; byte < length; ++byte) {
        if (text.empty() || (text.front() & 0xC0) != 0x80) return replacement;
        character = character << 6 | (text.front() & 0x3F);
        text.remove_prefix(1);
    }
    return character;
}

struct Glyph {
    int character;
    /// In pixels from the start of the line.
    float left;
    float right;
};

class Font {
public:
    explicit Font(int size) {
        stbtt_InitFont(&info_, embedded::font().data(), 0);
        scale_ = stbtt_ScaleForMappingEmToPixels(&info_, static_cast<float>(size));
    }

    void append(std::vector<Glyph>& line, int character) const {
        float left = 0;
        if (!line.empty()) {
            const int kern =
                stbtt_GetCodepointKernAdvance(&info_, line.back().character, character);
            left = line.back().right + scale_ * static_cast<float>(kern);
        }
        int advance = 0;
        stbtt_GetCodepointHMetrics(&info_, character, &advance, nullptr);
        line.push_back({character, left, left + scale_ * static_cast<float>(advance)});
    }

    void draw(const Glyph& glyph, Lettering& lettering) const {
        const float start = std::floor(glyph.left);
        int width = 0;
        int height = 0;
        int left = 0;
        int top = 0;
        unsigned char* const bitmap =
            stbtt_GetCodepointBitmapSubpixel(&info_, scale_, scale_, glyph.left - start, 0,
                                             glyph.character, &width, &height, &left, &top);
        for (int pixel = 0; bitmap && pixel < width * height; ++pixel) {
            const int x = static_cast<int>(start) + left + pixel % width;
            const int y = lettering.baseline + top + pixel / width;
            if (x < 0 || x >= lettering.width || y < 0 || y >= lettering.height) continue;
            std::uint8_t& ink = lettering.coverage[y * lettering.width + x];
            ink = std::max(ink, bitmap[pixel]);
        }
        stbtt_FreeBitmap(bitmap, nullptr);
    }

private:
    stbtt_fontinfo info_{};
    float scale_ = 0;
};

}  // namespace

Lettering letter(std::string_view text, int size, int room) {
    constexpr int ellipsis = 0x2026;
    const Font font(size);
    std::vector<Glyph> line;
    const auto width = [&] { return line.empty() ? 0 : static_cast<int>(line.back().right) + 1; };
    while (!text.empty() && width() <= room) font.append(line, take_character(text));
    if (width() > room) {
        while (!line.empty() && width() > room - size) line.pop_back();
        font.append(line, ellipsis);
    }
    Lettering lettering{.width = width(), .height = size * 3 / 2, .baseline = size, .coverage = {}};
    lettering.coverage.resize(lettering.width * lettering.height);
    for (const Glyph& glyph : line) font.draw(glyph, lettering);
    return lettering;
}

}  // namespace dartfield::io
