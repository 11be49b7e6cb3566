// Compiled callers depend on these numbers. A new member takes the place of reserved words.
#include <cstddef>

#include "tests/c/calls.hpp"

TEST_CASE("no struct changes size") {
    CHECK(sizeof(dartfield_domain) == 192);
    CHECK(sizeof(dartfield_progress) == 16);
    CHECK(sizeof(dartfield_options) == 384);
    CHECK(sizeof(dartfield_backend_status) == 320);
    CHECK(sizeof(dartfield_summary) == 128);
    CHECK(sizeof(dartfield_device_summary) == 24);
    CHECK(sizeof(dartfield_stream_call) == 64);
    CHECK(sizeof(dartfield_draw_buffers) == 64);
    CHECK(sizeof(dartfield_check_options) == 192);
    CHECK(sizeof(dartfield_check_report) == 192);
    CHECK(sizeof(dartfield_write_options) == 256);
    CHECK(sizeof(dartfield_cloud_view) == 128);
    CHECK(sizeof(dartfield_map) == 192);
    CHECK(sizeof(dartfield_ring) == 64);
    CHECK(sizeof(dartfield_class) == 64);
    CHECK(sizeof(dartfield_columns) == 256);
    CHECK(sizeof(dartfield_pixel_buffer) == 128);
    CHECK(sizeof(dartfield_image_view) == 512);
    CHECK(sizeof(dartfield_polygon_view) == 64);
    CHECK(sizeof(dartfield_distances_view) == 64);
    CHECK(sizeof(dartfield_stippling) == 192);
    CHECK(sizeof(dartfield_length) == 16);
    CHECK(sizeof(dartfield_page) == 192);
    CHECK(sizeof(dartfield_cloud_span) == 64);
    CHECK(sizeof(dartfield_mesh) == 128);
    CHECK(sizeof(dartfield_analysis_options) == 192);
    CHECK(sizeof(dartfield_curve) == 24);
    CHECK(sizeof(dartfield_analysis_view) == 512);
}

TEST_CASE("no member is put in front of a released one") {
    CHECK(offsetof(dartfield_domain, high) == 32);
    CHECK(offsetof(dartfield_options, stop) == 64);
    CHECK(offsetof(dartfield_backend_status, detail) == 5);
    CHECK(offsetof(dartfield_summary, backend) == 24);
    CHECK(offsetof(dartfield_stream_call, stream) == 16);
    CHECK(offsetof(dartfield_draw_buffers, instance_vertices) == 8);
    CHECK(offsetof(dartfield_check_options, progress) == 24);
    CHECK(offsetof(dartfield_check_report, packing) == 64);
    CHECK(offsetof(dartfield_write_options, progress) == 24);
    CHECK(offsetof(dartfield_cloud_view, float32) == 24);
    CHECK(offsetof(dartfield_map, is_top_first) == 64);
    CHECK(offsetof(dartfield_ring, is_hole) == 16);
    CHECK(offsetof(dartfield_class, count) == 8);
    CHECK(offsetof(dartfield_columns, classes_bytes) == 24);
    CHECK(offsetof(dartfield_pixel_buffer, offset) == 48);
    CHECK(offsetof(dartfield_image_view, alpha_map) == 192);
    CHECK(offsetof(dartfield_polygon_view, ring_count) == 8);
    CHECK(offsetof(dartfield_distances_view, class_distance_count) == 8);
    CHECK(offsetof(dartfield_stippling, relax) == 40);
    CHECK(offsetof(dartfield_page, invert) == 48);
    CHECK(offsetof(dartfield_cloud_span, memory) == 32);
    CHECK(offsetof(dartfield_mesh, triangle_count) == 72);
    CHECK(offsetof(dartfield_analysis_options, stop) == 56);
    CHECK(offsetof(dartfield_analysis_view, nearest_distances) == 200);
}

TEST_CASE("members that were reserved words start where those did") {
    CHECK(offsetof(dartfield_options, classes) == 72);
    CHECK(offsetof(dartfield_options, stream) == 168);
    CHECK(offsetof(dartfield_write_options, dot_size) == 40);
    CHECK(offsetof(dartfield_write_options, classes) == 56);
    CHECK(offsetof(dartfield_write_options, page) == 64);
    CHECK(offsetof(dartfield_summary, dot) == 32);
    CHECK(offsetof(dartfield_domain, mesh) == 56);
    CHECK(offsetof(dartfield_domain, is_two_sided) == 80);
    CHECK(offsetof(dartfield_options, fixed_3d) == 176);
    CHECK(offsetof(dartfield_columns, faces) == 32);
    CHECK(offsetof(dartfield_columns, normals_bytes) == 72);
    CHECK(offsetof(dartfield_check_options, fixed) == 40);
    CHECK(offsetof(dartfield_check_options, tolerance) == 72);
    CHECK(offsetof(dartfield_write_options, dimension) == 72);
    CHECK(offsetof(dartfield_write_options, normals) == 96);
}
