add_library(dartfield_c SHARED
    arguments.cpp domain.cpp info.cpp map.cpp points.cpp polygon.cpp request.cpp sample.cpp
    status.cpp stipple.cpp thin.cpp)
add_library(dartfield::c ALIAS dartfield_c)
dartfield_configure(dartfield_c)
target_include_directories(dartfield_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(dartfield_c PRIVATE dartfield::dartfield)

# Unloading the library would unload OpenMP under its idle threads, hence nodelete.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(dartfield_c PRIVATE
    LINKER:--version-script=${exports} LINKER:--no-undefined LINKER:-z,nodelete)
set_target_properties(dartfield_c PROPERTIES
    LINK_DEPENDS ${exports}
    VERSION ${PROJECT_VERSION}
    # Changes only if a compiled caller would break.
    SOVERSION 0
    # Its callers need no C++ compiler.
    INTERFACE_COMPILE_FEATURES "")

if(DARTFIELD_HAS_GL)
    target_sources(dartfield_c PRIVATE gl.cpp map_source.cpp)
    target_link_libraries(dartfield_c PRIVATE dartfield::gl)
else()
    target_sources(dartfield_c PRIVATE no_gl.cpp)
endif()

if(DARTFIELD_TOOLS)
    target_sources(dartfield_c PRIVATE
        analyze.cpp check.cpp page.cpp point_files.cpp steering_files.cpp)
    target_link_libraries(dartfield_c PRIVATE dartfield::analysis dartfield::io)
else()
    target_sources(dartfield_c PRIVATE no_tools.cpp)
endif()
