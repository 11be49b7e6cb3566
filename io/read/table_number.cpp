#include "io/read/table_number.hpp"

#include <algorithm>
#include <array>

#include "io/text.hpp"

namespace dartfield::io {
namespace {

/// Whether a number with one comma looks like "1,234" or "-123,456".
bool could_group_thousands(std::string_view number) {
    if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
    const std::size_t comma = number.find(',');
    return comma >= 1 && comma <= 3 && !number.starts_with('0') && number.size() == comma + 4 &&
           parse<unsigned>(number.substr(comma + 1));
}

}  // namespace

std::optional<double> parse_table_number(std::string_view field) {
    if (const auto value = parse<double>(field)) return value;
    // A comma at either end is a separator, as in "1, 2".
    if (field.starts_with(',') || field.ends_with(',')) return std::nullopt;
    std::array<char, 64> copy{};
    if (field.size() > copy.size()) return std::nullopt;
    std::ranges::replace_copy(field, copy.begin(), ',', '.');
    return parse<double>({copy.data(), field.size()});
}

void DecimalMarks::note(std::string_view number) {
    const auto* const mark =
        std::ranges::find_if(number, [](char c) { return c == '.' || c == ','; });
    if (mark == number.end()) return;
    std::string_view& first = *mark == '.' ? with_point_ : with_comma_;
    if (first.empty()) first = number;
    if (*mark == ',' && !comma_is_decimal_) comma_is_decimal_ = !could_group_thousands(number);
}

void DecimalMarks::merge(const DecimalMarks& later) {
    if (with_point_.empty()) with_point_ = later.with_point_;
    if (with_comma_.empty()) with_comma_ = later.with_comma_;
    comma_is_decimal_ = comma_is_decimal_ || later.comma_is_decimal_;
}

void DecimalMarks::require_unambiguous(const InputFile& file, char separator) const {
    if (with_comma_.empty()) return;
    if (!with_point_.empty()) {
        file.refuse_at(with_comma_, fmt::format("{} has a comma, but {} on line {} has a point; "
                                                "use one decimal mark and no thousands separators",
                                                excerpt(with_comma_), excerpt(with_point_),
                                                file.line_number(with_point_)));
    }
    // A spreadsheet separates by semicolons just where the comma is its decimal mark.
    if (!comma_is_decimal_ && separator != ';') {
        file.refuse_at(with_comma_, fmt::format("the comma in {} could mark decimals or thousands; "
                                                "use decimal points and no thousands separators",
                                                excerpt(with_comma_)));
    }
}

}  // namespace dartfield::io
