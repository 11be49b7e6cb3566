# Projects of other people's, which get Dartfield from an installation or from a git URL.

function(dartfield_add_consumer project)
    add_test(NAME consumer-${project}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${project} ${PROJECT_BINARY_DIR}
                     -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} ${ARGN})
    set_tests_properties(consumer-${project} PROPERTIES LABELS consumer)
endfunction()

if(DARTFIELD_HAS_CUDA)
    set(toolkit -DCUDAToolkit_ROOT=${CUDAToolkit_BIN_DIR}/..)
    # One architecture, left as PTX, is the quickest to compile.
    set(cuda -DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER} -DCMAKE_CUDA_ARCHITECTURES=75-virtual)
else()
    set(cuda -DDARTFIELD_CUDA=OFF)
endif()

if(DARTFIELD_INSTALL)
    dartfield_add_consumer(installed_cxx ${toolkit})
    if(DARTFIELD_C)
        dartfield_add_consumer(installed_c)
    endif()
endif()
dartfield_add_consumer(fetched_cxx ${cuda})
# This one is also the build without a toolkit.
dartfield_add_consumer(fetched_c -DDARTFIELD_CUDA=OFF)
