// The body of a PLY file, read one row at a time, and a row one value at a time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <string>

#include "io/read/ply_header.hpp"
#include "io/read/words.hpp"
#include "io/text.hpp"

namespace dartfield::io {

[[noreturn]] inline void refuse_cut_short(const InputFile& file, const PlyElement& element) {
    file.refuse(fmt::format(
        "the file is cut short of the {} {} rows that its header declares; copy or save it again",
        element.count, excerpt(element.name)));
}

class BinaryBody {
public:
    BinaryBody(const InputFile& file, std::string_view bytes, std::endian order)
        : file_(&file), order_(order), rest_(bytes) {}

    [[nodiscard]] const InputFile& file() const { return *file_; }
    [[nodiscard]] std::endian order() const { return order_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }
    /// A body like this one, over other bytes of the file.
    [[nodiscard]] BinaryBody over(std::string_view bytes) const { return {*file_, bytes, order_}; }

    void begin_row(const PlyElement& element) { element_ = &element; }
    void end_row() const {}

    /// Passes all the rows of an element that has no list, which the file must hold.
    void skip_even_rows(const PlyElement& element) {
        rest_.remove_prefix(element.count * element.least_row_size());
    }

    void skip(const ScalarType& type, std::size_t count) {
        if (count * type.size > rest_.size()) refuse_cut_short(*file_, *element_);
        rest_.remove_prefix(count * type.size);
    }

    double take(const ScalarType& type) {
        const char* const value = rest_.data();
        skip(type, 1);
        return type.load(value, order_);
    }

    /// Adds the value to `cell`, in the machine's byte order.
    void take_bytes(const ScalarType& type, std::string& cell) {
        const char* const value = rest_.data();
        skip(type, 1);
        cell.append(value, type.size);
        if (order_ != std::endian::native) std::reverse(cell.end() - type.size, cell.end());
    }

    [[noreturn]] void refuse(std::string_view reason) const { file_->refuse(reason); }

private:
    const InputFile* file_;
    std::endian order_;
    std::string_view rest_;
    const PlyElement* element_ = nullptr;
};

/// The same for text. A row is one line, so a missing value cannot shift all that follow it.
class TextBody {
public:
    TextBody(const InputFile& file, std::string_view text) : file_(&file), words_(file, text) {}

    [[nodiscard]] const InputFile& file() const { return *file_; }
    [[nodiscard]] std::string_view rest() const { return words_.later_lines(); }
    [[nodiscard]] TextBody over(std::string_view text) const { return {*file_, text}; }

    void begin_row(const PlyElement& element) {
        if (!words_.next_line()) refuse_cut_short(*file_, element);
    }

    void end_row() {
        if (words_.has_word()) refuse_row("more");
    }

    void skip(const ScalarType& /*type*/, std::size_t count) {
        for (; count > 0; --count) next_word();
    }

    /// Every digit is kept, even where the header says float.
    double take(const ScalarType& /*type*/) { return words_.finite(next_word()); }

    void take_bytes(const ScalarType& type, std::string& cell) {
        std::array<char, sizeof(double)> value{};
        if (!type.parse(next_word(), value.data())) {
            refuse(fmt::format("{} is not a {}; correct it, or the type in the header",
                               excerpt(word_), type.names[1]));
        }
        cell.append(value.data(), type.size);
    }

    /// What the last value was written as.
    [[nodiscard]] std::string_view word() const { return word_; }

    [[noreturn]] void refuse(std::string_view reason) const { words_.refuse(reason); }

private:
    std::string_view next_word() {
        word_ = words_.next();
        if (word_.empty()) refuse_row("fewer");
        return word_;
    }

    [[noreturn]] void refuse_row(std::string_view comparison) const {
        refuse(fmt::format(
            "the row has {} values than the header declares; correct it, or save the file again",
            comparison));
    }

    const InputFile* file_;
    Words words_;
    std::string_view word_;
};

/// How many values the property has in this row.
template <typename Body>
std::size_t take_length(Body& body, const PlyProperty& property) {
    if (!property.length_type) return 1;
    const double length = body.take(*property.length_type);
    const bool possible = length >= 0 && length <= static_cast<double>(body.file().bytes().size());
    if (!possible) {
        body.refuse(fmt::format("a {} list claims {} items; save the file again",
                                excerpt(property.name), length));
    }
    return static_cast<std::size_t>(length);
}

/// Reads one row. `take(property)` either reads the property and returns true, or leaves it.
template <typename Body, typename Take>
void read_row(Body& body, const PlyElement& element, const Take& take) {
    body.begin_row(element);
    for (const PlyProperty& property : element.properties) {
        if (!take(property)) body.skip(*property.type, take_length(body, property));
    }
    body.end_row();
}

template <typename Body, typename Take>
void read_rows(Body& body, const PlyElement& element, const Take& take) {
    for (std::size_t row = 0; row < element.count; ++row) read_row(body, element, take);
}

/// Offers each element to `read(body, element)`, which either reads all its rows and returns true,
/// or leaves it. The rest are walked too, so that a damaged file is noticed. No element is offered
/// whose count is beyond what the file could hold.
template <typename Read>
void read_elements(const InputFile& file, const PlyHeader& header, const Read& read) {
    const auto walk = [&]<typename Body>(Body body) {
        constexpr bool is_binary = std::same_as<Body, BinaryBody>;
        for (const PlyElement& element : header.elements) {
            if (element.properties.empty()) continue;
            const std::size_t row_size =
                is_binary ? element.least_row_size() : element.properties.size();
            if (element.count > body.rest().size() / row_size) refuse_cut_short(file, element);
            if (!read(body, element)) read_rows(body, element, [](const auto&) { return false; });
        }
        if (!trim(body.rest()).empty()) {
            file.refuse("more data follows the rows that the header declares; correct its counts");
        }
    };
    if (header.byte_order) {
        walk(BinaryBody(file, header.body, *header.byte_order));
    } else {
        walk(TextBody(file, header.body));
    }
}

}  // namespace dartfield::io
