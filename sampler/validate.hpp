// The rules of a request that can be checked without reading its maps.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>

#include "dartfield/error.hpp"
#include "dartfield/points.hpp"

namespace dartfield::detail {

/// The members of `Options` that only some kinds of job take.
enum class Option : std::uint8_t {
    classes,
    boundary,
    polygon,
    mask,
    density,
    spacing,
    fixed,
    fixed_3d,
    raster
};

/// Throws `InvalidRequest` if any of `refused` is given. `subject` is such as "a cloud".
void refuse_options(const Options& options, const std::string& subject,
                    std::initializer_list<Option> refused);

/// Throws `InvalidRequest` for a bad option, or options that do not go together. In three
/// dimensions, maps are volumes.
void validate(const Options& options, int dimension = 2);

/// Throws `InvalidRequest`: so many points do not fit in the caller's buffer.
[[noreturn]] void refuse_room(const std::string& count, std::uint64_t capacity);

template <Coordinate Real>
void refuse_surface_columns(const Columns<Real>& columns) {
    if (columns.faces == nullptr && columns.uv == nullptr && columns.normals == nullptr) return;
    throw InvalidRequest(
        "only points on a surface have faces, uv and normals: leave those columns null");
}

/// Whether a map is in device memory, or a texture.
[[nodiscard]] bool has_device_map(const Options& options);

}  // namespace dartfield::detail
