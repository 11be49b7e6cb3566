// Takes the place of the checker, the analysis and the files in a build without the tools, so that
// every build has every symbol.
#include "c/status.hpp"

using namespace dartfield;

namespace {

constexpr const char* reason = "this build has no checker or files: build with DARTFIELD_TOOLS";

}  // namespace

dartfield_status dartfield_check(const double* /*points*/, size_t /*count*/,
                                 const dartfield_domain* /*domain*/,
                                 const dartfield_check_options* /*options*/,
                                 dartfield_check_report* /*report*/) {
    return c::fail(DARTFIELD_NOT_BUILT, reason);
}

dartfield_status dartfield_check_subset(const dartfield_cloud_span* /*subset*/,
                                        const dartfield_cloud_span* /*cloud*/,
                                        const dartfield_check_options* /*options*/,
                                        dartfield_check_report* /*report*/) {
    return c::fail(DARTFIELD_NOT_BUILT, reason);
}

dartfield_status dartfield_analyzer_create(const dartfield_domain* /*domain*/,
                                           const dartfield_analysis_options* /*options*/,
                                           dartfield_analyzer** analyzer) {
    return c::not_built(analyzer, reason);
}

dartfield_status dartfield_analyzer_add(dartfield_analyzer* /*analyzer*/, const double* /*points*/,
                                        size_t /*count*/) {
    return c::fail(DARTFIELD_NOT_BUILT, reason);
}

dartfield_status dartfield_analyzer_result(const dartfield_analyzer* /*analyzer*/,
                                           dartfield_analysis** analysis,
                                           dartfield_analysis_view* /*view*/) {
    return c::not_built(analysis, reason);
}

void dartfield_analyzer_destroy(dartfield_analyzer* /*analyzer*/) {}

void dartfield_analysis_destroy(dartfield_analysis* /*analysis*/) {}

dartfield_status dartfield_writer_write_report(dartfield_writer* /*writer*/,
                                               const dartfield_analysis* /*analysis*/,
                                               const char* /*title*/) {
    return c::fail(DARTFIELD_NOT_BUILT, reason);
}

dartfield_status dartfield_output_format(const char* /*path*/, dartfield_format* /*format*/) {
    return c::fail(DARTFIELD_NOT_BUILT, reason);
}

dartfield_status dartfield_dot_in_box(const dartfield_length* /*dot*/,
                                      const dartfield_page* /*page*/,
                                      const dartfield_domain* /*domain*/,
                                      dartfield_format /*format*/, double* /*width*/) {
    return c::fail(DARTFIELD_NOT_BUILT, reason);
}

dartfield_status dartfield_writer_create(const char* /*path*/, dartfield_writer** writer) {
    return c::not_built(writer, reason);
}

const char* dartfield_writer_temporary_path(const dartfield_writer* /*writer*/) {
    return nullptr;
}

dartfield_status dartfield_writer_write(dartfield_writer* /*writer*/, const void* /*points*/,
                                        size_t /*count*/,
                                        const dartfield_write_options* /*options*/) {
    return c::fail(DARTFIELD_NOT_BUILT, reason);
}

dartfield_status dartfield_writer_write_rows(dartfield_writer* /*writer*/,
                                             const dartfield_point_table* /*table*/,
                                             const uint64_t* /*rows*/, size_t /*count*/,
                                             const dartfield_write_options* /*options*/) {
    return c::fail(DARTFIELD_NOT_BUILT, reason);
}

const char* dartfield_writer_left_out(const dartfield_writer* /*writer*/, size_t /*index*/) {
    return nullptr;
}

void dartfield_writer_destroy(dartfield_writer* /*writer*/) {}

dartfield_status dartfield_read_points(const char* /*path*/, int32_t /*threads*/,
                                       dartfield_cloud** cloud, dartfield_cloud_view* /*view*/) {
    return c::not_built(cloud, reason);
}

void dartfield_cloud_destroy(dartfield_cloud* /*cloud*/) {}

dartfield_status dartfield_read_point_table(const char* /*path*/, int32_t /*threads*/,
                                            dartfield_point_table** table,
                                            dartfield_cloud_span* /*view*/) {
    return c::not_built(table, reason);
}

void dartfield_point_table_destroy(dartfield_point_table* /*table*/) {}

dartfield_status dartfield_read_map(const char* /*path*/, dartfield_map_use /*use*/,
                                    dartfield_image** image, dartfield_image_view* /*view*/) {
    return c::not_built(image, reason);
}

dartfield_status dartfield_read_map_layers(const char* const* /*paths*/, size_t /*path_count*/,
                                           dartfield_map_use /*use*/, dartfield_image** image,
                                           dartfield_image_view* /*view*/) {
    return c::not_built(image, reason);
}

dartfield_status dartfield_read_volume(const char* /*path*/, dartfield_map_use /*use*/,
                                       dartfield_image** image, dartfield_image_view* /*view*/) {
    return c::not_built(image, reason);
}

void dartfield_image_destroy(dartfield_image* /*image*/) {}

dartfield_status dartfield_read_polygon(const char* /*path*/, dartfield_polygon** polygon,
                                        dartfield_polygon_view* /*view*/) {
    return c::not_built(polygon, reason);
}

void dartfield_polygon_destroy(dartfield_polygon* /*polygon*/) {}

dartfield_status dartfield_read_mesh(const char* /*path*/, dartfield_triangle_mesh** mesh,
                                     dartfield_mesh* /*view*/) {
    return c::not_built(mesh, reason);
}

void dartfield_triangle_mesh_destroy(dartfield_triangle_mesh* /*mesh*/) {}

dartfield_status dartfield_read_vertex_density(const char* /*path*/, size_t /*vertex_count*/,
                                               float* /*density*/) {
    return c::fail(DARTFIELD_NOT_BUILT, reason);
}

dartfield_status dartfield_read_distances(const char* /*path*/, dartfield_distances** distances,
                                          dartfield_distances_view* /*view*/) {
    return c::not_built(distances, reason);
}

void dartfield_distances_destroy(dartfield_distances* /*distances*/) {}
