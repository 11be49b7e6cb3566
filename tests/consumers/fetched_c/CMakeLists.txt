cmake_minimum_required(VERSION 3.25)
project(fetched_c LANGUAGES C)

include(FetchContent)
set(DARTFIELD_C ON)
FetchContent_Declare(dartfield GIT_REPOSITORY ${DARTFIELD_URL} GIT_TAG main)
FetchContent_MakeAvailable(dartfield)
add_executable(app scatter.c)
target_link_libraries(app PRIVATE dartfield::c)

add_executable(not_built not_built.c)
target_link_libraries(not_built PRIVATE dartfield::c)
