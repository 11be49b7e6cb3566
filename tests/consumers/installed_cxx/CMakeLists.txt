cmake_minimum_required(VERSION 3.25)
project(installed_cxx LANGUAGES CXX)

find_package(dartfield 0.1 REQUIRED)
add_executable(app one_call.cpp)
target_link_libraries(app PRIVATE dartfield::dartfield)

find_package(dartfield REQUIRED COMPONENTS analysis io OPTIONAL_COMPONENTS gl)
add_executable(tools tools.cpp)
target_link_libraries(tools PRIVATE dartfield::analysis dartfield::io)
if(dartfield_gl_FOUND)
    add_executable(gl gl.cpp)
    target_link_libraries(gl PRIVATE dartfield::gl)
endif()
