add_library(dartfield
    dispatcher.cpp engines.cpp estimate.cpp exact_count.cpp fill.cpp forecast.cpp host_memory.cpp
    job.cpp request.cpp sampler.cpp threads.cpp validate.cpp
    parallel/input.cpp
    space/calls.cpp space/space_job.cpp space/engine/grid.cpp cpu/cpu_space.cpp
    pattern/lattice.cpp pattern/rounding.cpp
    maps/layout.cpp region/rings.cpp field/tree.cpp compose/count_search.cpp
    tiles/batch.cpp tiles/coverage.cpp tiles/footprint.cpp tiles/tiling.cpp
    cpu/cpu_composer.cpp cpu/cpu_engine.cpp cpu/cpu_executor.cpp cpu/dart_sort.cpp cpu/pack.cpp
    cpu/workspace.cpp)
add_library(dartfield::dartfield ALIAS dartfield)
dartfield_configure(dartfield)
target_include_directories(dartfield PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(dartfield PRIVATE OpenMP::OpenMP_CXX)
target_compile_definitions(dartfield PRIVATE DARTFIELD_VERSION="${PROJECT_VERSION}")

# The solvers, for one instruction set. They are optimised in every kind of build: unoptimised, they
# would emit copies of standard inline functions that the linker may hand to any other caller.
# A vector's spare lanes hold rubbish, whose sums may wrap.
function(dartfield_add_solvers isa)
    add_library(dartfield_${isa} OBJECT cpu/bin_solver.cpp cpu/leaf_solver.cpp cpu/tile_solver.cpp)
    dartfield_configure(dartfield_${isa})
    target_include_directories(dartfield_${isa} PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_compile_definitions(dartfield_${isa} PRIVATE DARTFIELD_ISA=${isa})
    target_compile_options(dartfield_${isa} PRIVATE -O2 -fopenmp-simd -fwrapv ${ARGN})
    target_sources(dartfield PRIVATE $<TARGET_OBJECTS:dartfield_${isa}>)
endfunction()

dartfield_add_solvers(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(avx2 -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
    dartfield_add_solvers(avx2 ${avx2})
    dartfield_add_solvers(avx512 ${avx2} -mavx512f -mavx512dq -mavx512bw -mavx512vl
                              -mprefer-vector-width=512)
    target_compile_definitions(dartfield PRIVATE DARTFIELD_X86_VARIANTS)
endif()

if(DARTFIELD_HAS_CUDA)
    target_sources(dartfield PRIVATE
        cuda/cuda_composer.cu cuda/cuda_engine.cu cuda/cuda_space.cu cuda/cuda_executor.cu cuda/import_map.cpp)
    target_compile_options(dartfield PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>)
    # Static, so that a program starts on a machine with no driver.
    set_target_properties(dartfield PROPERTIES CUDA_RUNTIME_LIBRARY Static)
    target_link_libraries(dartfield PRIVATE CUDA::cudart_static)
else()
    target_sources(dartfield PRIVATE cuda/no_toolkit.cpp)
endif()

add_subdirectory(cloud)
