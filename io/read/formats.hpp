// One function for each format of points. None allocates for more points than the file's bytes
// could hold.
#pragma once

#include "io/read/file_points.hpp"
#include "io/read/input_file.hpp"

namespace dartfield::io {

FilePoints read_npy(const InputFile& file, int threads);
FilePoints read_rps(const InputFile& file, int threads);
FilePoints read_ply(const InputFile& file, int threads);
FilePoints read_table(const InputFile& file, int threads);

}  // namespace dartfield::io
