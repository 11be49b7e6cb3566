// What a file holds of each point beside its coordinates.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/scalar.hpp"

namespace dartfield::io {

inline constexpr std::array<std::string_view, 3> axis_names{"x", "y", "z"};

/// A cell for each point: a number, a list of numbers, or text. Numbers are in the machine's byte
/// order.
class Column {
public:
    /// It starts empty, and owns the cells that are added. Without a type they are text, and with a
    /// `length_type` they are lists.
    explicit Column(std::string title, const ScalarType* type = nullptr,
                    const ScalarType* length_type = nullptr)
        : name(std::move(title)), type_(type), length_type_(length_type) {}

    /// A view of the caller's numbers, which lie `stride` bytes apart.
    Column(std::string title, const ScalarType& type, const void* first, std::size_t stride)
        : name(std::move(title)),
          type_(&type),
          first_(static_cast<const char*>(first)),
          stride_(stride) {}

    [[nodiscard]] bool is_text() const { return type_ == nullptr; }
    [[nodiscard]] bool is_list() const { return length_type_ != nullptr; }
    [[nodiscard]] bool is_number() const { return !is_text() && !is_list(); }
    [[nodiscard]] const ScalarType& type() const { return *type_; }
    [[nodiscard]] const ScalarType& length_type() const { return *length_type_; }

    void add(std::string_view cell) {
        cells_ += cell;
        if (is_number()) return;
        starts_.push_back(cells_.size());
        longest_ = std::max(longest_, cell.size());
    }

    [[nodiscard]] std::string_view operator[](std::size_t row) const {
        if (first_) return {first_ + row * stride_, type_->size};
        if (is_number()) return {&cells_[row * type_->size], type_->size};
        return {&cells_[starts_[row]], starts_[row + 1] - starts_[row]};
    }

    /// The bytes of the longest cell.
    [[nodiscard]] std::size_t longest() const { return is_number() ? type_->size : longest_; }

    std::string name;

private:
    const ScalarType* type_ = nullptr;
    const ScalarType* length_type_ = nullptr;
    const char* first_ = nullptr;
    std::size_t stride_ = 0;
    std::string cells_;
    std::vector<std::size_t> starts_{0};
    std::size_t longest_ = 0;
};

/// What a column without a name is called. `position` counts from 0.
inline std::string numbered_column(std::size_t position) {
    return "column" + std::to_string(position + 1);
}

}  // namespace dartfield::io
