// Numbers in a text table, where the decimal mark may be a point or a comma.
#pragma once

#include <optional>
#include <string_view>

#include "io/read/input_file.hpp"

namespace dartfield::io {

/// The value of a field with either mark, or nothing if it is not a number.
[[nodiscard]] std::optional<double> parse_table_number(std::string_view field);

[[nodiscard]] inline bool is_number(std::string_view field) {
    return parse_table_number(field).has_value();
}

/// The marks that a table's coordinates use. "1,234" and "1.234" each mean two things, and only the
/// rest of the table can say which.
class DecimalMarks {
public:
    /// `number` is a field of the file that `parse_table_number` accepted.
    void note(std::string_view number);
    void merge(const DecimalMarks& later);

    [[nodiscard]] bool has_comma() const { return !with_comma_.empty(); }
    [[nodiscard]] bool has_point() const { return !with_point_.empty(); }

    /// Throws `InvalidRequest` if a mark could be grouping thousands.
    void require_unambiguous(const InputFile& file, char separator) const;

private:
    // The first number of each kind, or empty.
    std::string_view with_point_;
    std::string_view with_comma_;
    bool comma_is_decimal_ = false;
};

}  // namespace dartfield::io
