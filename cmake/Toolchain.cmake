# Finds the compilers, and gives every target of the project the same options.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_package(OpenMP REQUIRED COMPONENTS CXX)

set(DARTFIELD_HAS_CUDA OFF)
if(DARTFIELD_CUDA)
    include(CheckLanguage)
    check_language(CUDA)
    if(CMAKE_CUDA_COMPILER)
        if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
            # Machine code from Turing to Hopper, and PTX for whatever came later.
            set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90)
        endif()
        enable_language(CUDA)
    endif()
    # Older toolkits lack the Thrust and CUB calls that pack the points.
    if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.8)
        find_package(CUDAToolkit REQUIRED)
        set(DARTFIELD_HAS_CUDA ON)
    else()
        message(STATUS "No CUDA toolkit of 12.8 or later: building the cpu backend alone")
    endif()
endif()

function(dartfield_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})

    # Both compilers fuse multiply-adds unless told not to, and each in its own places.
    set(cxx -fno-fast-math -fno-math-errno -ffp-contract=off
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
    # CMake 3.25 does not know C++20 for nvcc, so the flag is spelled out.
    set(cuda -std=c++20 --fmad=false --expt-relaxed-constexpr -lineinfo
             -Xcompiler=-ffp-contract=off,-Wall,-Wextra)
    if(DARTFIELD_WERROR)
        list(APPEND cxx -Werror)
        list(APPEND cuda --Werror=all-warnings)
    endif()
    if(DARTFIELD_SANITIZE)
        set(sanitize -fsanitize=address,undefined -fno-sanitize-recover=all)
        list(APPEND cxx ${sanitize} -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC ${sanitize})
    endif()
    target_compile_options(${target} PRIVATE
        "$<$<COMPILE_LANGUAGE:C,CXX>:${cxx}>" "$<$<COMPILE_LANGUAGE:CUDA>:${cuda}>")
endfunction()
