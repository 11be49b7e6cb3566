#include "io/read/fields.hpp"

#include <algorithm>

#include "io/text.hpp"

namespace dartfield::io {
namespace {

/// The position of the quote that closes the one at the front. A doubled quote is text (RFC 4180).
std::size_t find_closing_quote(std::string_view text) {
    std::size_t position = text.find('"', 1);
    while (position != std::string_view::npos && text.substr(position).starts_with("\"\"")) {
        position = text.find('"', position + 2);
    }
    return position;
}

std::size_t find_separator(std::string_view text, char separator, std::size_t from) {
    if (separator != whitespace) return std::min(text.find(separator, from), text.size());
    while (from < text.size() && !is_space(text[from])) ++from;
    return from;
}

}  // namespace

bool split_fields(std::string_view line, char separator, Fields& fields) {
    fields.clear();
    while (true) {
        if (separator == whitespace) {
            line = trim(line);
            if (line.empty()) return true;
        }
        while (line.starts_with(' ')) line.remove_prefix(1);

        const std::size_t closing_quote = line.starts_with('"') ? find_closing_quote(line) : 0;
        if (closing_quote == std::string_view::npos) {
            fields.push_back(line);
            return false;
        }
        const std::size_t end = find_separator(line, separator, closing_quote);
        std::string_view field = trim(line.substr(0, end));
        if (closing_quote > 0 && field.ends_with('"'))
            field = trim(field.substr(1, field.size() - 2));
        fields.emplace_back(field.data(), field.size());

        if (end == line.size()) return true;
        line.remove_prefix(end + 1);
    }
}

void drop_empty_tail(Fields& fields) {
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

}  // namespace dartfield::io
