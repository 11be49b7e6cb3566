// The container of a binary glTF 2.0 file, and the arrays in it.
#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <string_view>
#include <vector>

#include "io/read/input_file.hpp"
#include "io/scalar.hpp"

namespace dartfield::io {

using Json = nlohmann::json;

/// Throws `InvalidRequest`, or `Json::exception` where the JSON lacks what glTF demands.
class GlbFile {
public:
    explicit GlbFile(const InputFile& file) : file_(&file) {
        constexpr std::size_t header_size = 12;
        const std::string_view bytes = file.bytes();
        if (!bytes.starts_with("glTF")) {
            file.refuse(R"(this is not a GLB file, which starts with "glTF"; check the extension)");
        }
        if (word_at(4) != 2) {
            file.refuse("only version 2 of glTF can be read; export the mesh again");
        }
        slice(bytes, 0, word_at(8));

        const std::string_view text = chunk_at(header_size);
        root_ = Json::parse(text);
        const std::size_t next = text.end() - bytes.begin();
        if (next < word_at(8)) binary_ = chunk_at(next);
    }

    [[nodiscard]] const Json& root() const { return root_; }

    /// An item of one of the lists at the top of the file.
    [[nodiscard]] const Json& item(const char* list, const Json& index) const {
        return root_.at(list).at(whole(index));
    }

    [[nodiscard]] std::size_t whole(const Json& number) const {
        if (!number.is_number_unsigned()) refuse("an index or a size is not a whole number");
        return number.get<std::size_t>();
    }
    [[nodiscard]] std::size_t whole(const Json& object, const char* key,
                                    std::size_t fallback) const {
        return object.contains(key) ? whole(object[key]) : fallback;
    }

    /// An accessor's elements. Even one of zeros, which takes no room, may not outnumber the bytes.
    [[nodiscard]] std::size_t count(const Json& accessor) const {
        const std::size_t elements = whole(accessor.at("count"));
        if (elements > binary_.size()) refuse_cut_short();
        return elements;
    }

    /// The numbers of an accessor whose elements have `width` each, which must be 1 or 3.
    [[nodiscard]] std::vector<double> read(const Json& accessor, std::size_t width) const {
        if (accessor.at("type") != (width == 1 ? "SCALAR" : "VEC3")) {
            refuse("positions or indices have the wrong type");
        }
        const ScalarType& type = component_type(accessor);
        const std::size_t elements = count(accessor);
        std::vector<double> values = accessor.contains("bufferView")
                                         ? read_view(accessor, type, elements, width)
                                         : std::vector<double>(elements * width);
        if (accessor.contains("sparse")) substitute(accessor["sparse"], type, width, values);
        if (accessor.value("normalized", false) && !type.is_real()) {
            const auto largest = static_cast<double>(type.largest());
            for (double& value : values) value = std::max(value / largest, -1.0);
        }
        return values;
    }

    [[noreturn]] void refuse(std::string_view problem) const {
        file_->refuse(fmt::format("{}; export the mesh again", problem));
    }

private:
    [[noreturn]] void refuse_cut_short() const {
        file_->refuse("the file is cut short of the data that it declares; copy or save it again");
    }

    std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t size) const {
        if (offset > bytes.size() || size > bytes.size() - offset) refuse_cut_short();
        return bytes.substr(offset, size);
    }

    [[nodiscard]] std::size_t word_at(std::size_t offset) const {
        return load_as<std::uint32_t>(&slice(file_->bytes(), offset, 4).front(),
                                      std::endian::little);
    }

    /// A chunk is its length, its type and its data.
    [[nodiscard]] std::string_view chunk_at(std::size_t offset) const {
        return slice(file_->bytes(), offset + 8, word_at(offset));
    }

    /// OpenGL's constants, from GL_BYTE to GL_FLOAT.
    [[nodiscard]] const ScalarType& component_type(const Json& object) const {
        constexpr std::size_t gl_byte = 5120;
        constexpr std::array names{"i1", "u1", "i2", "u2", "i4", "u4", "f4"};
        const std::size_t index = whole(object.at("componentType")) - gl_byte;
        if (index >= names.size()) refuse("an accessor has an unknown componentType");
        return *find_scalar_type(names[index]);
    }

    /// `source` has a "bufferView", and perhaps a "byteOffset" into it.
    [[nodiscard]] std::vector<double> read_view(const Json& source, const ScalarType& type,
                                                std::size_t elements, std::size_t width) const {
        const Json& view = item("bufferViews", source.at("bufferView"));
        if (view.at("buffer") != 0 || item("buffers", view["buffer"]).contains("uri")) {
            file_->refuse("the mesh is not in the file's own buffer; export it as one whole .glb");
        }
        const std::size_t size = width * type.size;
        const std::size_t stride = whole(view, "byteStride", size);
        if (stride < size || stride > binary_.size() + size) {
            refuse("a byteStride does not suit its data");
        }
        if (elements == 0) return {};
        const std::string_view bytes =
            slice(slice(binary_, whole(view, "byteOffset", 0), whole(view.at("byteLength"))),
                  whole(source, "byteOffset", 0), (elements - 1) * stride + size);

        std::vector<double> values;
        values.reserve(elements * width);
        for (std::size_t start = 0; start < bytes.size(); start += stride) {
            for (std::size_t at = start; at < start + size; at += type.size) {
                values.push_back(type.load(&bytes[at], std::endian::little));
            }
        }
        return values;
    }

    void substitute(const Json& sparse, const ScalarType& type, std::size_t width,
                    std::vector<double>& values) const {
        const Json& where = sparse.at("indices");
        const std::vector<double> places =
            read_view(where, component_type(where), count(sparse), 1);
        const std::vector<double> others =
            read_view(sparse.at("values"), type, places.size(), width);
        const std::size_t elements = values.size() / width;
        for (std::size_t change = 0; change < places.size(); ++change) {
            const double place = places[change];
            const bool is_in_range = place >= 0 && place < static_cast<double>(elements);
            if (!is_in_range) refuse("a sparse accessor has an index out of range");
            std::copy_n(&others[change * width], width,
                        &values[static_cast<std::size_t>(place) * width]);
        }
    }

    const InputFile* file_;
    Json root_;
    std::string_view binary_;
};

}  // namespace dartfield::io
