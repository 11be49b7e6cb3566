// Picks the format that a path names, and runs it.
#include <array>
#include <cmath>
#include <new>

#include "dartfield/io.hpp"
#include "io/extension.hpp"
#include "io/read/formats.hpp"

namespace dartfield::io {
namespace {

struct Reader {
    std::string_view extension;
    PointCloud (*read)(const InputFile&, int threads);
};

constexpr std::array<Reader, 6> readers{{
    {".npy", read_npy},
    {".csv", read_table},
    {".xyz", read_table},
    {".txt", read_table},
    {".ply", read_ply},
    {".rps", read_rps},
}};

void require_finite(const InputFile& file, const PointCloud& cloud) {
    for (std::size_t index = 0; index < cloud.xy.size(); ++index) {
        const auto [x, y] = cloud.xy[index];
        for (const double value : {x, y, cloud.z.empty() ? 0 : cloud.z[index]}) {
            if (std::isfinite(value)) continue;
            file.refuse(fmt::format(
                "the point at index {} holds {}, which is not a finite number; remove it", index,
                value));
        }
    }
}

}  // namespace

PointCloud read_points(const std::filesystem::path& path, int threads) try {
    const Reader reader = find_by_extension(readers, path, "read");
    const InputFile file(path);
    PointCloud cloud = reader.read(file, threads);
    require_finite(file, cloud);
    return cloud;
} catch (const std::bad_alloc&) {
    throw OutOfMemory(
        fmt::format("cannot read {}: its points do not fit in memory", quote(path.native())));
}

}  // namespace dartfield::io
