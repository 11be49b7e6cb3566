cmake_minimum_required(VERSION 3.25)
project(dartfield VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Exact maximal Poisson-disk sampling on the GPU and the CPU")

option(DARTFIELD_CUDA "Build the cuda backend, if there is a CUDA toolkit" ON)
option(DARTFIELD_TOOLS "Build the command line, file formats and checker" ${PROJECT_IS_TOP_LEVEL})
option(DARTFIELD_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(DARTFIELD_WERROR "Treat compiler warnings as errors" OFF)
option(DARTFIELD_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/Toolchain.cmake)

add_subdirectory(sampler)
if(DARTFIELD_TOOLS)
    foreach(part analysis io bench apps)
        if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
            add_subdirectory(${part})
        endif()
    endforeach()
endif()
if(DARTFIELD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
