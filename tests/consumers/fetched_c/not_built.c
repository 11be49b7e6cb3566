// A fetched build has neither OpenGL nor the tools, and their functions say so.
#include <dartfield/dartfield.h>
#include <string.h>

static bool asks_for(const char* option, dartfield_status status) {
    return status == DARTFIELD_NOT_BUILT && strstr(dartfield_last_error(), option) != NULL;
}

int main(void) {
    const dartfield_draw_buffers buffers = {.vertices = 1};
    dartfield_vertex_target* target = NULL;
    dartfield_map_source* source = NULL;
    dartfield_writer* writer = NULL;
    dartfield_polygon* polygon = NULL;
    dartfield_polygon_view view;
    return !(asks_for("DARTFIELD_GL", dartfield_vertex_target_create(&buffers, &target)) &&
             asks_for("DARTFIELD_GL", dartfield_map_source_from_texture(1, &source)) &&
             asks_for("DARTFIELD_TOOLS", dartfield_read_polygon("a.geojson", &polygon, &view)) &&
             asks_for("DARTFIELD_TOOLS", dartfield_writer_create("points.csv", &writer)));
}
