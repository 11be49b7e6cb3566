// The vertices of a PLY file.
#pragma once

#include "io/read/file_points.hpp"
#include "io/read/ply_body.hpp"

namespace dartfield::io {

/// Throws `InvalidRequest` unless just one element is named "vertex" and has an x and a y.
[[nodiscard]] const PlyElement& find_vertex_element(const InputFile& file, const PlyHeader& header);

/// Each reads all the rows of that element.
[[nodiscard]] FilePoints read_vertices(BinaryBody& body, const PlyElement& element, int threads);
[[nodiscard]] FilePoints read_vertices(TextBody& body, const PlyElement& element, int threads);

}  // namespace dartfield::io
