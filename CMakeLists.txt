cmake_minimum_required(VERSION 3.25)
project(dartfield VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Exact maximal Poisson-disk sampling on the GPU and the CPU")

option(DARTFIELD_CUDA "Build the cuda backend, if there is a CUDA toolkit" ON)
option(DARTFIELD_TOOLS "Build the command line, file formats and checker" ${PROJECT_IS_TOP_LEVEL})
option(DARTFIELD_TESTS "With the tools, build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(DARTFIELD_WERROR "Treat compiler warnings as errors" OFF)
option(DARTFIELD_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/Toolchain.cmake)

add_subdirectory(sampler)
if(DARTFIELD_TOOLS)
    add_subdirectory(analysis)
    add_subdirectory(io)
    add_subdirectory(bench)
    add_subdirectory(apps)
endif()
if(DARTFIELD_TOOLS AND DARTFIELD_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(examples)
endif()
