// Picks the format that a path names, and runs it.
#include <array>
#include <cmath>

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

PointCloud read_points(const std::filesystem::path& path, int threads) {
    const Reader reader = find_by_extension(readers, path, "read");
    return read_file(path, [&](const InputFile& file) {
        PointCloud cloud = reader.read(file, threads);
        require_finite(file, cloud);
        return cloud;
    });
}

}  // namespace dartfield::io
