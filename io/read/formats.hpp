// One function for each format that can be read. None allocates for more points than the file's
// bytes could hold.
#pragma once

#include "dartfield/io.hpp"
#include "io/read/input_file.hpp"

namespace dartfield::io {

PointCloud read_npy(const InputFile& file, int threads);
PointCloud read_rps(const InputFile& file, int threads);
PointCloud read_ply(const InputFile& file, int threads);
PointCloud read_table(const InputFile& file, int threads);

}  // namespace dartfield::io
