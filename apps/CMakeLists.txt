find_package(CLI11 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# What the two programs share: their options, the files that those name, and their messages.
add_library(dartfield_command_line STATIC
    cli/command_line.cpp
    cli/delivery.cpp
    cli/guarded_writer.cpp
    cli/output.cpp
    cli/point_files.cpp
    cli/program.cpp
    cli/progress_line.cpp
    cli/sample_report.cpp
    cli/sample_request.cpp
    cli/space_domain.cpp
    cli/values.cpp
    cli/view_command.cpp)
dartfield_configure(dartfield_command_line)
target_link_libraries(dartfield_command_line
    PUBLIC dartfield::dartfield dartfield::analysis dartfield::io fmt::fmt
           nlohmann_json::nlohmann_json Threads::Threads
    PRIVATE CLI11::CLI11)

add_executable(dartfield_cli
    cli/analysis_figures.cpp
    cli/analyze_command.cpp
    cli/bench_command.cpp
    cli/check_command.cpp
    cli/check_verdict.cpp
    cli/info_command.cpp
    cli/machine.cpp
    cli/main.cpp
    cli/sample_command.cpp
    cli/stipple_command.cpp
    cli/thin_command.cpp)
dartfield_configure(dartfield_cli)
set_target_properties(dartfield_cli PROPERTIES
    OUTPUT_NAME dartfield RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(dartfield_cli PRIVATE dartfield_command_line dartfield_bench)
if(DARTFIELD_HAS_GL)
    target_compile_definitions(dartfield_cli PRIVATE DARTFIELD_HAS_GL)
    target_link_libraries(dartfield_cli PRIVATE dartfield::gl)
    add_subdirectory(view)
endif()

add_custom_target(programs DEPENDS dartfield_cli $<TARGET_NAME_IF_EXISTS:dartfield_view>)
