// STL, as text or binary. Every facet has vertices of its own, and its normal is not trusted.
#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "io/read/meshes/formats.hpp"
#include "io/read/meshes/mesh_builder.hpp"
#include "io/read/words.hpp"
#include "io/scalar.hpp"

namespace dartfield::io {
namespace {

/// A title of 80 bytes, then the number of facets.
constexpr std::size_t header_size = 84;
/// A normal, three vertices, and two bytes that some programs use for a colour.
constexpr std::size_t facet_size = 50;

/// Many binary files start with "solid" too. Their count, or their first facet, has a zero byte,
/// unless the count is so large that only the right size would be no accident.
bool is_text(const InputFile& file) {
    const std::string_view bytes = file.bytes();
    if (bytes.substr(0, header_size + facet_size).find('\0') != std::string_view::npos) {
        return false;
    }
    if (bytes.size() < header_size) return true;
    const auto count = load_as<std::uint32_t>(&bytes[header_size - 4], std::endian::little);
    return bytes.size() != header_size + facet_size * count;
}

TriangleMesh read_binary(const InputFile& file) {
    const std::string_view bytes = file.bytes();
    if (bytes.size() < header_size) {
        file.refuse("the file is cut short inside its header; copy or save it again");
    }
    const std::size_t count = load_as<std::uint32_t>(&bytes[header_size - 4], std::endian::little);
    const std::size_t present = (bytes.size() - header_size) / facet_size;
    if (present < count) {
        file.refuse(
            fmt::format("the file is cut short, with {} of its {} triangles; copy or save it again",
                        present, count));
    }
    if (present > count) {
        file.refuse(fmt::format(
            "more data follows the {} triangles that the header declares; save the file again",
            count));
    }

    MeshBuilder builder(file);
    builder.reserve(3 * count, count);
    for (std::size_t facet = 0; facet < count; ++facet) {
        const auto number = [&](std::size_t index) {
            return load_as<float>(&bytes[header_size + facet * facet_size + index * sizeof(float)],
                                  std::endian::little);
        };
        for (const std::size_t x : {3, 6, 9}) {
            builder.add_vertex({number(x), number(x + 1), number(x + 2)});
        }
        const auto first = static_cast<std::uint32_t>(3 * facet);
        builder.add_face(Triangle{first, first + 1, first + 2});
    }
    return std::move(builder).finish();
}

TriangleMesh read_text(const InputFile& file) {
    Words words(file, file.text());
    MeshBuilder builder(file);
    std::vector<std::uint32_t> corners;
    bool is_ended = false;
    while (words.next_line()) {
        const std::string_view word = words.next();
        std::string keyword = lower_case(word);
        if (keyword == "end") keyword += lower_case(words.next());
        is_ended = keyword.starts_with("endsolid");
        if (keyword == "vertex") {
            corners.push_back(static_cast<std::uint32_t>(builder.vertex_count()));
            builder.add_vertex(words.next_point());
        } else if (keyword == "endloop" ? corners.size() < 3 : !corners.empty()) {
            words.refuse(
                R"(a facet needs three vertices and then "endloop"; correct it, or copy it again)");
        } else if (keyword == "endloop") {
            builder.add_face(corners);
            corners.clear();
        } else if (keyword != "facet" && keyword != "outer" && keyword != "endfacet" &&
                   keyword != "color" && !keyword.starts_with("solid") && !is_ended) {
            words.refuse(fmt::format("{} is not a word of STL; correct it, or copy the file again",
                                     excerpt(word)));
        }
    }
    if (!is_ended) {
        file.refuse(R"(the file is cut short, before its "endsolid"; copy or save it again)");
    }
    return std::move(builder).finish();
}

/// CAD programs compute a shared vertex anew for each face. Rounding to float32 makes the copies
/// agree, except beside 0, where 1e-16 survives and would leave a closed mesh open.
void clear_round_off(std::vector<Point3<double>>& vertices) {
    constexpr double noise = 1e-12;
    double largest = 0;
    for (const auto [x, y, z] : vertices) {
        largest = std::max({largest, std::abs(x), std::abs(y), std::abs(z)});
    }
    for (Point3<double>& vertex : vertices) {
        for (double& value : vertex) value = std::abs(value) < noise * largest ? 0 : value;
    }
}

}  // namespace

TriangleMesh read_stl(const InputFile& file) {
    TriangleMesh mesh = is_text(file) ? read_text(file) : read_binary(file);
    clear_round_off(mesh.vertices);
    return mesh;
}

}  // namespace dartfield::io
