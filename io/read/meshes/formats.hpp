// One function for each format of mesh. None allocates for more than the file could hold.
#pragma once

#include "dartfield/io.hpp"
#include "io/read/input_file.hpp"

namespace dartfield::io {

TriangleMesh read_obj(const InputFile& file);
TriangleMesh read_ply_mesh(const InputFile& file);
TriangleMesh read_stl(const InputFile& file);
TriangleMesh read_off(const InputFile& file);
TriangleMesh read_glb(const InputFile& file);

}  // namespace dartfield::io
