// Takes the place of check.cpp and files.cpp in a build without the tools, so that every build has
// every symbol.
#include "c/status.hpp"

namespace {

dartfield_status not_built() {
    return dartfield::c::fail(
        DARTFIELD_NOT_BUILT,
        "this build has no checker or point files: build with DARTFIELD_TOOLS");
}

}  // namespace

dartfield_status dartfield_check(const double* /*points*/, size_t /*count*/,
                                 const dartfield_domain* /*domain*/,
                                 const dartfield_check_options* /*options*/,
                                 dartfield_check_report* /*report*/) {
    return not_built();
}

dartfield_status dartfield_output_format(const char* /*path*/, dartfield_format* /*format*/) {
    return not_built();
}

dartfield_status dartfield_writer_create(const char* /*path*/, dartfield_writer** writer) {
    if (writer) *writer = nullptr;
    return not_built();
}

const char* dartfield_writer_temporary_path(const dartfield_writer* /*writer*/) {
    return nullptr;
}

dartfield_status dartfield_writer_write(dartfield_writer* /*writer*/, const void* /*points*/,
                                        size_t /*count*/,
                                        const dartfield_write_options* /*options*/) {
    return not_built();
}

void dartfield_writer_destroy(dartfield_writer* /*writer*/) {}

dartfield_status dartfield_read_points(const char* /*path*/, int32_t /*threads*/,
                                       dartfield_cloud** cloud, dartfield_cloud_view* /*view*/) {
    if (cloud) *cloud = nullptr;
    return not_built();
}

void dartfield_cloud_destroy(dartfield_cloud* /*cloud*/) {}
