// The vertices of a PLY file. Every other element is walked too, so that a damaged file is noticed.
#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "io/read/coordinates.hpp"
#include "io/read/fields.hpp"
#include "io/read/formats.hpp"
#include "io/read/lines.hpp"
#include "io/read/ply_header.hpp"
#include "io/text.hpp"

namespace dartfield::io {
namespace {

[[noreturn]] void refuse_cut_short(const InputFile& file, const PlyElement& element) {
    file.refuse(fmt::format(
        "the file is cut short of the {} {} rows that its header declares; copy or save it again",
        element.count, excerpt(element.name)));
}

/// A body is read one row at a time, and a row one value at a time.
class BinaryBody {
public:
    BinaryBody(const InputFile& file, const PlyHeader& header)
        : file_(&file), order_(*header.byte_order), rest_(header.body) {}

    [[nodiscard]] std::string_view rest() const { return rest_; }

    void begin_row(const PlyElement& element) { element_ = &element; }
    void end_row() const {}

    void skip(const ScalarType& type, std::size_t count) {
        if (count * type.size > rest_.size()) refuse_cut_short(*file_, *element_);
        rest_.remove_prefix(count * type.size);
    }

    double take(const ScalarType& type) {
        const char* const value = rest_.data();
        skip(type, 1);
        return type.load(value, order_);
    }

private:
    const InputFile* file_;
    std::endian order_;
    std::string_view rest_;
    const PlyElement* element_ = nullptr;
};

/// The same for text. A row is one line, so a missing value cannot shift all that follow it.
class TextBody {
public:
    TextBody(const InputFile& file, const PlyHeader& header) : file_(&file), lines_(header.body) {}

    [[nodiscard]] std::string_view rest() const { return lines_.rest(); }

    void begin_row(const PlyElement& element) {
        do {
            if (lines_.done()) refuse_cut_short(*file_, element);
            line_ = lines_.next();
            split_fields(line_, whitespace, words_);
        } while (words_.empty());
        used_ = 0;
    }

    void end_row() const {
        if (used_ < words_.size()) refuse_row("more");
    }

    void skip(const ScalarType& /*type*/, std::size_t count) {
        used_ += count;
        if (used_ > words_.size()) refuse_row("fewer");
    }

    /// Every digit is kept, even where the header says float.
    double take(const ScalarType& type) {
        skip(type, 1);
        const std::string_view word = words_[used_ - 1];
        const auto value = parse<double>(word);
        if (value && std::isfinite(*value)) return *value;
        file_->refuse_at(line_,
                         fmt::format("{} is not a finite number; correct it", excerpt(word)));
    }

private:
    [[noreturn]] void refuse_row(std::string_view comparison) const {
        file_->refuse_at(line_, fmt::format("the row has {} values than the header declares; "
                                            "correct it, or save the file again",
                                            comparison));
    }

    const InputFile* file_;
    Lines lines_;
    std::string_view line_;
    Fields words_;
    std::size_t used_ = 0;
};

/// The properties that hold x, y and z. Those that the element lacks are null.
using Axes = std::array<const PlyProperty*, 3>;

Axes find_axes(const PlyElement& element) {
    Axes axes{};
    if (element.name != "vertex") return axes;
    for (const PlyProperty& property : element.properties) {
        const auto* const name = std::ranges::find(axis_names, lower_case(property.name));
        if (name != axis_names.end() && !property.length_type) {
            axes[name - axis_names.begin()] = &property;
        }
    }
    return axes;
}

template <typename Body>
void skip_list(const InputFile& file, Body& body, const PlyProperty& list) {
    const double length = body.take(*list.length_type);
    const bool possible = length >= 0 && length <= static_cast<double>(file.bytes().size());
    if (!possible) {
        file.refuse(fmt::format("a {} list claims {} items; save the file again",
                                excerpt(list.name), length));
    }
    body.skip(*list.type, static_cast<std::size_t>(length));
}

template <typename Body>
Coordinates read_row(const InputFile& file, Body& body, const PlyElement& element,
                     const Axes& axes) {
    Coordinates point{};
    body.begin_row(element);
    for (const PlyProperty& property : element.properties) {
        if (const auto* const axis = std::ranges::find(axes, &property); axis != axes.end()) {
            point[axis - axes.begin()] = body.take(*property.type);
        } else if (property.length_type) {
            skip_list(file, body, property);
        } else {
            body.skip(*property.type, 1);
        }
    }
    body.end_row();
    return point;
}

template <typename Body>
PointCloud read_vertices(const InputFile& file, Body& body, const PlyElement& element,
                         const Axes& axes) {
    const std::size_t dimension = axes[2] ? 3 : 2;
    // Each value takes a byte at least.
    if (element.count > body.rest().size() / element.properties.size())
        refuse_cut_short(file, element);

    PointCloud cloud;
    cloud.float32 = axes[0]->type->is_float32() && axes[1]->type->is_float32();
    reserve(cloud, element.count, dimension);
    for (std::size_t row = 0; row < element.count; ++row) {
        append(cloud, read_row(file, body, element, axes), dimension);
    }
    return cloud;
}

template <typename Body>
PointCloud read_body(const InputFile& file, const PlyHeader& header) {
    Body body(file, header);
    std::optional<PointCloud> cloud;
    for (const PlyElement& element : header.elements) {
        if (const Axes axes = find_axes(element); axes[0] && axes[1]) {
            if (cloud) file.refuse("there are two vertex elements; save the file with one");
            cloud = read_vertices(file, body, element, axes);
        } else if (!element.properties.empty()) {
            for (std::size_t row = 0; row < element.count; ++row) read_row(file, body, element, {});
        }
    }
    if (!cloud) file.refuse("there is no vertex element with properties x and y; name them so");
    if (!trim(body.rest()).empty()) {
        file.refuse("more data follows the rows that the header declares; correct its counts");
    }
    return std::move(*cloud);
}

}  // namespace

PointCloud read_ply(const InputFile& file, int /*threads*/) {
    const PlyHeader header = read_ply_header(file);
    return header.byte_order ? read_body<BinaryBody>(file, header)
                             : read_body<TextBody>(file, header);
}

}  // namespace dartfield::io
