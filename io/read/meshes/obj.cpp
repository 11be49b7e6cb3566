// Wavefront OBJ: its vertices and faces. Objects, groups and materials play no part.
#include <vector>

#include "io/read/meshes/formats.hpp"
#include "io/read/meshes/mesh_builder.hpp"
#include "io/read/words.hpp"

namespace dartfield::io {
namespace {

class ObjReader {
public:
    explicit ObjReader(const InputFile& file)
        : file_(&file), words_(file, file.text()), builder_(file) {}

    TriangleMesh read() && {
        while (words_.next_line()) {
            const std::string_view keyword = words_.next();
            if (keyword == "v" || keyword == "V") {
                builder_.add_vertex(words_.next_point());
            } else if (keyword == "f" || keyword == "F") {
                read_face();
            } else if (keyword == "surf") {
                words_.refuse("a free-form surface cannot be read; export it as polygons");
            }
        }
        if (highest_ > builder_.vertex_count()) {
            file_->refuse_at(highest_place_, no_such_vertex(static_cast<double>(highest_),
                                                            builder_.vertex_count(), 1));
        }
        return std::move(builder_).finish();
    }

private:
    void read_face() {
        corners_.clear();
        for (auto word = words_.next(); !word.empty(); word = words_.next()) {
            corners_.push_back(vertex_of(word));
        }
        if (corners_.size() < 3) {
            words_.refuse("the face has under three corners; correct it, or copy the file again");
        }
        builder_.add_face(corners_);
    }

    /// A corner is "v", "v/vt", "v//vn" or "v/vt/vn". A negative v counts back from the latest.
    std::uint32_t vertex_of(std::string_view corner) {
        const auto number = parse<std::int64_t>({corner.begin(), std::ranges::find(corner, '/')});
        if (!number) {
            words_.refuse(
                fmt::format("{} is not the index of a vertex; correct it", excerpt(corner)));
        }
        const auto count = static_cast<std::int64_t>(builder_.vertex_count());
        if (*number == 0 || *number < -count) {
            words_.refuse(no_such_vertex(static_cast<double>(*number), count, 1));
        }
        const std::size_t index = *number < 0 ? count + *number : *number - 1;
        if (index >= highest_) {
            highest_ = index + 1;
            highest_place_ = corner;
        }
        return static_cast<std::uint32_t>(index);
    }

    const InputFile* file_;
    Words words_;
    MeshBuilder builder_;
    std::vector<std::uint32_t> corners_;
    /// A face may come before its vertices, so its numbers are judged at the end.
    std::size_t highest_ = 0;
    std::string_view highest_place_;
};

}  // namespace

TriangleMesh read_obj(const InputFile& file) {
    return ObjReader(file).read();
}

}  // namespace dartfield::io
