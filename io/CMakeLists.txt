find_package(fmt 9 REQUIRED)
find_package(PNG 1.6 REQUIRED)

add_library(dartfield_io
    system.cpp
    read/arrays.cpp
    read/fields.cpp
    read/input_file.cpp
    read/ply.cpp
    read/ply_header.cpp
    read/read_points.cpp
    read/table.cpp
    read/table_layout.cpp
    read/table_number.cpp
    read/table_row.cpp
    write/binary_formats.cpp
    write/canvas.cpp
    write/output_file.cpp
    write/picture_frame.cpp
    write/png.cpp
    write/point_writer.cpp
    write/svg.cpp
    write/text_formats.cpp)
add_library(dartfield::io ALIAS dartfield_io)
dartfield_configure(dartfield_io)
target_link_libraries(dartfield_io PUBLIC dartfield::dartfield
                                   PRIVATE fmt::fmt PNG::PNG OpenMP::OpenMP_CXX)
