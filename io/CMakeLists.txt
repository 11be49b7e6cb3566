find_package(fmt 9 REQUIRED)
find_package(JPEG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG 1.6 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(dartfield_exif REQUIRED IMPORTED_TARGET libexif)
find_path(DARTFIELD_STB_INCLUDE_DIR stb/stb_truetype.h REQUIRED)

find_file(DARTFIELD_FONT DejaVuSans.ttf REQUIRED
    PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts truetype TTF
    DOC "The TrueType font that is built into the programs")
dartfield_embed(font ${DARTFIELD_FONT})

add_library(dartfield_io
    scalar.cpp
    system.cpp
    read/arrays.cpp
    read/binary_rows.cpp
    read/distances.cpp
    read/fields.cpp
    read/input_file.cpp
    read/maps/array.cpp
    read/maps/image.cpp
    read/maps/image_builder.cpp
    read/maps/jpeg.cpp
    read/maps/netpbm.cpp
    read/maps/orientation.cpp
    read/maps/png.cpp
    read/maps/read_map.cpp
    read/meshes/face_splitter.cpp
    read/meshes/glb.cpp
    read/meshes/mesh_builder.cpp
    read/meshes/obj.cpp
    read/meshes/off.cpp
    read/meshes/ply.cpp
    read/meshes/read_mesh.cpp
    read/meshes/stl.cpp
    read/meshes/vertex_density.cpp
    read/npy.cpp
    read/ply.cpp
    read/ply_header.cpp
    read/polygon.cpp
    read/read_points.cpp
    read/table.cpp
    read/table_columns.cpp
    read/table_layout.cpp
    read/table_number.cpp
    read/table_row.cpp
    write/binary_formats.cpp
    write/canvas.cpp
    write/dot_style.cpp
    write/fit_columns.cpp
    write/json_string.cpp
    write/output_file.cpp
    write/picture_frame.cpp
    write/png.cpp
    write/point_writer.cpp
    write/report/chart.cpp
    write/report/figure.cpp
    write/report/font.cpp
    write/report/panels.cpp
    write/report/report.cpp
    write/scene/camera.cpp
    write/scene/depth_buffer.cpp
    write/scene/guides.cpp
    write/scene/png.cpp
    write/scene/shading.cpp
    write/scene/stage.cpp
    write/scene/svg.cpp
    write/sheet.cpp
    write/svg.cpp
    write/text_formats.cpp)
add_library(dartfield::io ALIAS dartfield_io)
dartfield_configure(dartfield_io)
target_link_libraries(dartfield_io
    PUBLIC dartfield::dartfield
    PRIVATE fmt::fmt JPEG::JPEG PkgConfig::dartfield_exif PNG::PNG OpenMP::OpenMP_CXX
            # Headers alone, which a project that uses the installed library does not need.
            $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
            # Its one object becomes part of this library.
            $<BUILD_INTERFACE:dartfield_font>)
target_include_directories(dartfield_io SYSTEM PRIVATE ${DARTFIELD_STB_INCLUDE_DIR})
