// Picks the format that a path names, and runs it.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "dartfield/io.hpp"
#include "io/extension.hpp"
#include "io/read/formats.hpp"

namespace dartfield::io {
namespace {

struct Reader {
    std::string_view extension;
    FilePoints (*read)(const InputFile&, int threads);
};

constexpr std::array<Reader, 6> readers{{
    {".npy", read_npy},
    {".csv", read_table},
    {".xyz", read_table},
    {".txt", read_table},
    {".ply", read_ply},
    {".rps", read_rps},
}};

Reader find_reader(const std::filesystem::path& path) {
    if (const std::string extension = extension_of(path);
        extension == ".las" || extension == ".laz") {
        throw InvalidRequest(fmt::format(
            "cannot read {}: LAS is not supported; convert it to .ply or .csv first, as "
            "with 'pdal translate in{} out.csv'",
            quote(path.native()), extension));
    }
    return find_by_extension(readers, path, "read");
}

PointCloud as_doubles(const FilePoints& points) {
    const bool has_z = points.cloud.dimension == 3;
    PointCloud cloud{.xy = {}, .z = {}, .float32 = points.declares_float32};
    cloud.xy.reserve(points.cloud.count);
    cloud.z.reserve(has_z ? points.cloud.count : 0);
    for (std::size_t index = 0; index < points.cloud.count; ++index) {
        cloud.xy.push_back({points.at(index, 0), points.at(index, 1)});
        if (has_z) cloud.z.push_back(points.at(index, 2));
    }
    return cloud;
}

/// NaN if the cell is not one number.
double number_in(const Column& column, std::size_t row) {
    if (column.is_number()) return column.type().load(&column[row].front(), std::endian::native);
    return column.is_text() ? parse<double>(column[row]).value_or(NAN) : NAN;
}

}  // namespace

PointCloud read_points(const std::filesystem::path& path, int threads) {
    const Reader reader = find_reader(path);
    return read_file(path,
                     [&](const InputFile& file) { return as_doubles(reader.read(file, threads)); });
}

PointTable::PointTable(const std::filesystem::path& path, int threads, Hold hold) try {
    const Reader reader = find_reader(path);
    state_ = std::make_unique<State>(path, hold == Hold::mapped);
    FilePoints& points = state_->points;
    points = reader.read(state_->file, threads);
    if (points.fits_float32) {
        points.own(std::vector<float>(point_of<double>(points.cloud, 0),
                                      point_of<double>(points.cloud, points.cloud.count)),
                   points.cloud.dimension);
    }
} catch (const std::bad_alloc&) {
    throw_too_large(path);
}

PointTable::PointTable(PointTable&&) noexcept = default;
PointTable& PointTable::operator=(PointTable&&) noexcept = default;
PointTable::~PointTable() = default;

Cloud PointTable::cloud() const& {
    return state_->points.cloud;
}

std::vector<double> PointTable::numbers(const std::vector<std::string>& names) const {
    std::vector<std::uint64_t> rows(state_->points.cloud.count);
    std::iota(rows.begin(), rows.end(), 0);
    const std::vector<Column> columns = state_->points.other_columns(rows);
    std::vector<double> values(rows.size() * names.size());
    for (std::size_t place = 0; place < names.size(); ++place) {
        const auto column = std::ranges::find_if(columns, [&](const Column& candidate) {
            return lower_case(candidate.name) == lower_case(names[place]);
        });
        if (column == columns.end()) return {};
        for (const std::uint64_t row : rows) {
            const double value = number_in(*column, row);
            if (!std::isfinite(value)) return {};
            values[row * names.size() + place] = value;
        }
    }
    return values;
}

}  // namespace dartfield::io
