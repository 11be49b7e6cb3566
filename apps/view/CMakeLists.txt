find_package(glfw3 QUIET)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
if(NOT glfw3_FOUND OR NOT imgui_FOUND)
    message(STATUS "GLFW or Dear ImGui is missing: building without the viewer")
    return()
endif()

add_executable(dartfield_view
    actions.cpp headless.cpp keys.cpp main.cpp painting.cpp request.cpp session.cpp viewer.cpp
    window.cpp
    draw/backdrop.cpp draw/brush.cpp draw/canvas.cpp draw/rounds.cpp
    panels/analysis.cpp panels/controls.cpp panels/overlay.cpp panels/plot.cpp panels/rounds.cpp
    panels/widgets.cpp
    work/export.cpp work/inputs.cpp work/measure.cpp work/producer.cpp work/worker.cpp)
dartfield_configure(dartfield_view)
set_target_properties(dartfield_view PROPERTIES
    OUTPUT_NAME dartfield-view RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(dartfield_view PRIVATE GLEW_NO_GLU GLFW_INCLUDE_NONE)
target_link_libraries(dartfield_view PRIVATE
    dartfield_command_line dartfield::gl dartfield_font PkgConfig::imgui glfw GLEW::GLEW
    OpenGL::OpenGL PNG::PNG ${CMAKE_DL_LIBS})
# Most of its files start from these, which take longer to read than the files do.
target_precompile_headers(dartfield_view PRIVATE
    <algorithm> <chrono> <filesystem> <functional> <map> <memory> <stop_token> <thread> <variant>
    <fmt/format.h> <GL/glew.h>)
