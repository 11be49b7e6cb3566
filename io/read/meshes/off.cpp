// Geomview's Object File Format, as text. Colours, normals and texture coordinates follow the
// numbers that matter on each line, and are skipped.
#include <vector>

#include "io/read/meshes/formats.hpp"
#include "io/read/meshes/mesh_builder.hpp"
#include "io/read/words.hpp"

namespace dartfield::io {
namespace {

std::size_t whole_number(const Words& words, std::string_view word, std::string_view meaning) {
    if (const auto number = parse<std::size_t>(word)) return *number;
    words.refuse(fmt::format("{} is {}; give a whole number, or copy the file again", meaning,
                             word.empty() ? "missing" : excerpt(word)));
}

/// Passes the keyword, which is optional, and returns the word that counts the vertices.
std::string_view read_keyword(Words& words) {
    words.next_line();
    const std::string_view first = words.next();
    const std::string keyword = lower_case(first);
    const std::size_t stem = keyword.find("off");
    if (stem == std::string::npos) {
        if (parse<std::size_t>(first)) return first;
        words.refuse(R"(this is not an OFF file, which starts with "OFF"; check the extension)");
    }
    // ModelNet's files leave no space after the keyword.
    std::string_view count = first.substr(stem + 3);
    if (count.empty() && !words.has_word()) words.next_line();
    if (count.empty()) count = words.next();
    // A 4 or a small n before "OFF" changes the number of coordinates.
    if (first.substr(0, stem).find_first_not_of("STCN") != std::string_view::npos ||
        count == "BINARY") {
        words.refuse("only 3D OFF as text can be read; save the mesh so, or as PLY");
    }
    return count;
}

}  // namespace

TriangleMesh read_off(const InputFile& file) {
    Words words(file, file.text());
    const std::size_t vertices = whole_number(words, read_keyword(words), "the number of vertices");
    const std::size_t faces = whole_number(words, words.next(), "the number of faces");
    const auto refuse_cut_short = [&] {
        file.refuse(
            fmt::format("the file is cut short of the {} vertices and {} faces that its "
                        "header declares; copy or save it again",
                        vertices, faces));
    };
    const std::size_t most_lines = words.later_lines().size() / 2;
    if (vertices > most_lines || faces > most_lines) refuse_cut_short();

    MeshBuilder builder(file);
    builder.reserve(vertices, faces);
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        if (!words.next_line()) refuse_cut_short();
        builder.add_vertex(words.next_point());
    }
    std::vector<std::uint32_t> corners;
    for (std::size_t face = 0; face < faces; ++face) {
        if (!words.next_line()) refuse_cut_short();
        corners.clear();
        for (auto left = whole_number(words, words.next(), "the number of corners"); left > 0;
             --left) {
            const std::size_t index = whole_number(words, words.next(), "the index of a vertex");
            if (index >= vertices) {
                words.refuse(no_such_vertex(static_cast<double>(index), vertices));
            }
            corners.push_back(static_cast<std::uint32_t>(index));
        }
        builder.add_face(corners);
    }
    // Some programs list the edges, as pairs, which would not be missed.
    if (words.next_line() && !words.next().empty() && !words.next().empty() && words.has_word()) {
        words.refuse("more data follows the faces that the header declares; correct its counts");
    }
    return std::move(builder).finish();
}

}  // namespace dartfield::io
