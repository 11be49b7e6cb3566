// Picks the format that a path names, and runs it.
#include <array>

#include "dartfield/io.hpp"
#include "io/extension.hpp"
#include "io/read/meshes/formats.hpp"

namespace dartfield::io {
namespace {

struct Reader {
    std::string_view extension;
    TriangleMesh (*read)(const InputFile&);
};

constexpr std::array<Reader, 5> readers{{
    {".obj", read_obj},
    {".ply", read_ply_mesh},
    {".stl", read_stl},
    {".off", read_off},
    {".glb", read_glb},
}};

}  // namespace

TriangleMesh read_mesh(const std::filesystem::path& path) {
    const Reader reader = find_by_extension(readers, path, "read the mesh");
    return read_file(path, [&](const InputFile& file) {
        if (trim(file.text()).empty()) file.refuse("the file is empty; copy or save it again");
        return reader.read(file);
    });
}

}  // namespace dartfield::io
