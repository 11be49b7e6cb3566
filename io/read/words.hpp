// Reads text whose lines are words between spaces, as the formats of meshes have.
#pragma once

#include <cmath>
#include <cstddef>
#include <string_view>

#include "dartfield/request.hpp"
#include "io/read/input_file.hpp"
#include "io/read/lines.hpp"
#include "io/text.hpp"

namespace dartfield::io {

/// A # starts a comment, and a backslash at the end of a line joins the next one to it.
class Words {
public:
    /// `text` is a view of the file.
    Words(const InputFile& file, std::string_view text) : file_(&file), lines_(text) {}

    /// Moves to the next line that has a word. Returns false if there is none.
    bool next_line() {
        while (!lines_.done()) {
            line_ = lines_.next();
            if (has_word()) return true;
        }
        line_ = lines_.rest();
        return false;
    }

    /// Whether the line has another word.
    bool has_word() {
        while (!line_.empty() && is_space(line_.front())) line_.remove_prefix(1);
        while (line_.starts_with('\\') && trim(line_).size() == 1) line_ = trim(lines_.next());
        return !line_.empty() && line_.front() != '#';
    }

    /// Empty at the end of the line.
    std::string_view next() {
        if (!has_word()) return {};
        std::size_t size = 1;
        while (size < line_.size() && !ends_word(line_[size])) ++size;
        const std::string_view word = line_.substr(0, size);
        line_.remove_prefix(size);
        return word;
    }

    [[nodiscard]] double finite(std::string_view word) const {
        const auto value = parse<double>(word);
        if (value && std::isfinite(*value)) return *value;
        refuse(fmt::format("{} is not a finite number; write it like -1234.5", excerpt(word)));
    }

    Point3<double> next_point() {
        Point3<double> point{};
        for (double& coordinate : point) {
            const std::string_view word = next();
            if (word.empty()) {
                refuse("the vertex lacks x, y or z; correct it, or copy the file again");
            }
            coordinate = finite(word);
        }
        return point;
    }

    /// What is left of this line, and the lines after it.
    [[nodiscard]] std::string_view place() const { return line_; }
    [[nodiscard]] std::string_view later_lines() const { return lines_.rest(); }

    /// Throws `InvalidRequest`, naming the file and the line.
    [[noreturn]] void refuse(std::string_view reason) const { file_->refuse_at(line_, reason); }

private:
    static bool ends_word(char c) { return is_space(c) || c == '#' || c == '\\'; }

    const InputFile* file_;
    Lines lines_;
    std::string_view line_;
};

}  // namespace dartfield::io
