// Netpbm's PBM, PGM and PPM: P1 to P3 are text, and P4 to P6 the same in binary.
#include <algorithm>

#include "io/read/maps/formats.hpp"
#include "io/read/maps/image_builder.hpp"
#include "io/text.hpp"

namespace dartfield::io {
namespace {

class NetpbmDecoder {
public:
    explicit NetpbmDecoder(const InputFile& file)
        : file_(&file), kind_(file.text()[1] - '0'), rest_(file.text().substr(2)) {}

    Image read(MapUse use) {
        read_header();
        if (is_binary()) skip_end_of_header();
        // In text, too, a sample takes a byte or more.
        const std::size_t least_row = is_binary() ? binary_row_size() : layout_.row_samples();
        if (rest_.size() < least_row * layout_.height) refuse_cut_short();

        ImageBuilder builder(layout_, use);
        std::vector<std::uint16_t> row(layout_.row_samples());
        for (int index = 0; index < layout_.height; ++index) {
            if (is_binary()) {
                read_binary_row(row, index);
            } else {
                read_text_row(row);
            }
            // In a bitmap, 1 is black.
            if (is_bitmap()) std::ranges::for_each(row, [](std::uint16_t& bit) { bit ^= 1U; });
            builder.add_row<std::uint16_t>(row);
        }
        require_end();
        return std::move(builder).finish();
    }

private:
    [[nodiscard]] bool is_binary() const { return kind_ > 3; }
    [[nodiscard]] bool is_bitmap() const { return kind_ % 3 == 1; }

    [[nodiscard]] std::size_t binary_row_size() const {
        if (is_bitmap()) return (layout_.width + 7) / 8;
        return layout_.row_samples() * (layout_.max_sample > 0xff ? 2 : 1);
    }

    void read_header() {
        const std::uint64_t width = header_number("width");
        const std::uint64_t height = header_number("height");
        require_map_size(*file_, width, height);
        const std::uint64_t max_sample = is_bitmap() ? 1 : header_number("largest value");
        if (max_sample < 1 || max_sample > 0xffff) {
            file_->refuse(
                fmt::format("the largest value is {}; give one from 1 to 65535", max_sample));
        }
        layout_ = {.width = static_cast<int>(width),
                   .height = static_cast<int>(height),
                   .channels = kind_ % 3 == 0 ? 3 : 1,
                   .max_sample = static_cast<unsigned>(max_sample)};
    }

    std::uint64_t header_number(std::string_view meaning) {
        const std::string_view word = next_word();
        if (word.empty()) {
            file_->refuse("the file is cut short inside its header; copy or save it again");
        }
        if (const auto number = parse<std::uint64_t>(word)) return *number;
        file_->refuse_at(word,
                         fmt::format("the {} is {}; give a whole number", meaning, excerpt(word)));
    }

    /// One space ends it, since the next byte is a pixel whatever it looks like. A header that was
    /// printed on Windows ends in two, which the size of the file gives away.
    void skip_end_of_header() {
        skip_comment();
        const bool ends_in_two =
            rest_.starts_with("\r\n") && rest_.size() == 2 + binary_row_size() * layout_.height;
        rest_.remove_prefix(std::min<std::size_t>(ends_in_two ? 2 : 1, rest_.size()));
    }

    void read_binary_row(std::span<std::uint16_t> row, int row_index) {
        const auto* const bytes = reinterpret_cast<const unsigned char*>(rest_.data());
        rest_.remove_prefix(binary_row_size());
        for (std::size_t index = 0; index < row.size(); ++index) {
            if (is_bitmap()) {
                row[index] = (bytes[index / 8] >> (7 - index % 8)) & 1;
            } else if (layout_.max_sample > 0xff) {
                row[index] =
                    static_cast<std::uint16_t>(bytes[2 * index] << 8 | bytes[2 * index + 1]);
            } else {
                row[index] = bytes[index];
            }
        }
        if (const unsigned largest = std::ranges::max(row); largest > layout_.max_sample) {
            file_->refuse(
                fmt::format("row {} holds {}, above the header's largest value, {}; save it again",
                            row_index, largest, layout_.max_sample));
        }
    }

    void read_text_row(std::span<std::uint16_t> row) {
        for (std::uint16_t& sample : row) {
            // The digits of a bitmap need no spaces between them.
            const std::string_view word = is_bitmap() ? next_word(1) : next_word();
            if (word.empty()) refuse_cut_short();
            const auto number = parse<std::uint16_t>(word);
            if (!number || *number > layout_.max_sample) {
                file_->refuse_at(word,
                                 fmt::format("a pixel is {}; give a whole number from 0 to {}",
                                             excerpt(word), layout_.max_sample));
            }
            sample = *number;
        }
    }

    void require_end() {
        if (is_binary() ? trim(rest_).empty() : next_word().empty()) return;
        file_->refuse(
            fmt::format("more data follows the {} x {} pixels that the header declares; correct "
                        "the size, or save one image to a file",
                        layout_.width, layout_.height));
    }

    /// Empty at the end of the file.
    std::string_view next_word(std::size_t longest = std::string_view::npos) {
        for (skip_comment(); !rest_.empty() && is_space(rest_.front()); skip_comment()) {
            rest_.remove_prefix(1);
        }
        const std::string_view front = rest_.substr(0, longest);
        const auto ends_word = [](char c) { return is_space(c) || c == '#'; };
        const std::string_view word(front.begin(), std::ranges::find_if(front, ends_word));
        rest_.remove_prefix(word.size());
        return word;
    }

    void skip_comment() {
        if (!rest_.starts_with('#')) return;
        rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
    }

    [[noreturn]] void refuse_cut_short() const {
        refuse_missing_pixels(*file_, layout_.width, layout_.height);
    }

    const InputFile* file_;
    /// The digit after the P.
    int kind_;
    std::string_view rest_;
    PixelLayout layout_;
};

}  // namespace

Image read_netpbm(const InputFile& file, MapUse use) {
    return NetpbmDecoder(file).read(use);
}

}  // namespace dartfield::io
