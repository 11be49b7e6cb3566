cmake_minimum_required(VERSION 3.25)
project(installed_c LANGUAGES C)

find_package(dartfield 0.1 REQUIRED COMPONENTS c)
add_executable(app scatter.c)
target_link_libraries(app PRIVATE dartfield::c)

find_package(dartfield QUIET COMPONENTS io)
if(dartfield_FOUND)
    message(FATAL_ERROR "A C++ library was offered to a project without C++")
endif()
