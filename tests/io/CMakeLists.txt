find_package(PNG REQUIRED)
find_package(nlohmann_json REQUIRED)

dartfield_add_test(io
    SOURCES binary_input_test.cpp output_file_test.cpp picture_test.cpp round_trip_test.cpp
            table_test.cpp
    LIBRARIES dartfield::io PNG::PNG nlohmann_json::nlohmann_json)
