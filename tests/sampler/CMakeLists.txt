# What several backends must pass is compiled once, and linked with each one's `subject`.
add_library(dartfield_definition_tests OBJECT
    definition_test.cpp mixture_test.cpp reference.cpp region_test.cpp truth.cpp)
dartfield_configure(dartfield_definition_tests)
target_link_libraries(dartfield_definition_tests PUBLIC dartfield_test_main dartfield::analysis)

add_library(dartfield_backend_tests OBJECT
    bias_test.cpp cases_test.cpp failure_test.cpp map_test.cpp pinned_test.cpp
    progressive_test.cpp property_test.cpp space_statistics_test.cpp space_test.cpp thin_test.cpp
    tone_test.cpp)
dartfield_configure(dartfield_backend_tests)
target_link_libraries(dartfield_backend_tests PUBLIC dartfield_test_main dartfield::analysis)

dartfield_add_test(cpu
    SOURCES cpu_subject.cpp field_definition_test.cpp locality_test.cpp marker_test.cpp
            refusal_test.cpp space_definition_test.cpp tiling_test.cpp
    LIBRARIES dartfield_definition_tests dartfield_backend_tests)

if(DARTFIELD_HAS_CUDA)
    dartfield_add_test(cuda
        SOURCES cuda_subject.cpp cuda_test.cpp device_map_test.cpp stream_test.cpp
                device_thin_test.cpp
        LIBRARIES dartfield_definition_tests dartfield_backend_tests CUDA::cudart_static)
endif()

# The sanitizers add functions of their own.
if(TARGET dartfield_avx512 AND NOT DARTFIELD_SANITIZE)
    foreach(isa avx2 avx512)
        add_test(NAME wide-code-${isa} COMMAND_EXPAND_LISTS COMMAND
                 ${CMAKE_CURRENT_SOURCE_DIR}/wide_code ${isa} $<TARGET_OBJECTS:dartfield_${isa}>)
    endforeach()
endif()
