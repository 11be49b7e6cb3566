find_package(JPEG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)

dartfield_add_test(io
    SOURCES binary_input_test.cpp map_test.cpp mesh_test.cpp output_file_test.cpp picture_test.cpp
            point_table_test.cpp polygon_test.cpp round_trip_test.cpp scene_test.cpp table_test.cpp
    LIBRARIES dartfield::io JPEG::JPEG nlohmann_json::nlohmann_json PNG::PNG ZLIB::ZLIB)
