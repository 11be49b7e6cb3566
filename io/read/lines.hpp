// Splits text into lines.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace dartfield::io {

/// A line ends at LF, CR LF or CR, and one file may mix them.
class Lines {
public:
    explicit Lines(std::string_view text) : text_(text) {}

    [[nodiscard]] bool done() const { return start_ >= text_.size(); }
    [[nodiscard]] std::string_view rest() const { return text_.substr(start_); }

    /// The next line without its end; empty once done.
    std::string_view next() {
        // Remembered, or each line of a file that has only CR would search all the rest.
        if (line_feed_ <= start_) line_feed_ = std::min(text_.find('\n', start_), text_.size());
        std::string_view line = text_.substr(start_, line_feed_ - start_);
        line = line.substr(0, line.find('\r'));

        const std::size_t end = start_ + line.size();
        start_ = std::min(end + (end + 1 == line_feed_ ? 2 : 1), text_.size());
        return line;
    }

private:
    std::string_view text_;
    std::size_t start_ = 0;
    std::size_t line_feed_ = 0;
};

}  // namespace dartfield::io
