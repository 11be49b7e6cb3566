// What the library says of itself: versions, names and backends.
#include "c/gl.hpp"
#include "c/status.hpp"

using namespace dartfield;
using namespace dartfield::c;

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): these view whole string literals.
const char* dartfield_version() {
    return version().data();
}

const char* dartfield_boundary_name(dartfield_boundary boundary) {
    if (boundary < 0 || boundary > DARTFIELD_BOUNDARY_OPEN) return nullptr;
    return name(static_cast<Boundary>(boundary)).data();
}

const char* dartfield_backend_name(dartfield_backend backend) {
    if (backend < 0 || backend > DARTFIELD_BACKEND_RASTER) return nullptr;
    return name(static_cast<Backend>(backend)).data();
}
// NOLINTEND(bugprone-suspicious-stringview-data-usage)

int32_t dartfield_pattern_version() {
    return pattern_version;
}

dartfield_status dartfield_backends(dartfield_backend_status* statuses, size_t capacity,
                                    size_t* count) {
    return guarded([&] {
        const auto out = required_array(statuses, capacity, "statuses");
        size_t& total = required(count, "count");
        const std::vector<BackendStatus> found = all_backends();
        total = found.size();
        for (size_t i = 0; i < std::min(total, capacity); ++i) {
            out[i] = {.backend = static_cast<dartfield_backend>(found[i].backend),
                      .available = found[i].available,
                      .detail = {},
                      .reserved = {}};
            found[i].detail.copy(out[i].detail, sizeof out[i].detail - 1);
        }
    });
}
