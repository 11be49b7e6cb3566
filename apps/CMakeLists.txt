find_package(CLI11 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_executable(dartfield_cli
    cli/bench_command.cpp
    cli/check_command.cpp
    cli/check_verdict.cpp
    cli/command_line.cpp
    cli/delivery.cpp
    cli/guarded_writer.cpp
    cli/info_command.cpp
    cli/machine.cpp
    cli/main.cpp
    cli/output.cpp
    cli/point_files.cpp
    cli/progress_line.cpp
    cli/sample_command.cpp
    cli/sample_report.cpp
    cli/sample_request.cpp
    cli/space_domain.cpp
    cli/stipple_command.cpp
    cli/thin_command.cpp
    cli/values.cpp)
dartfield_configure(dartfield_cli)
set_target_properties(dartfield_cli PROPERTIES
    OUTPUT_NAME dartfield RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(dartfield_cli PRIVATE
    dartfield::dartfield dartfield::analysis dartfield::io dartfield_bench
    CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
if(DARTFIELD_HAS_GL)
    target_compile_definitions(dartfield_cli PRIVATE DARTFIELD_HAS_GL)
    target_link_libraries(dartfield_cli PRIVATE dartfield::gl)
endif()
