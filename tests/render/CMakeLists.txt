dartfield_add_test(raster
    SOURCES context_test.cpp coverage_test.cpp leak_test.cpp map_source_test.cpp raster_subject.cpp
            raster_test.cpp recording_test.cpp vertex_target_test.cpp
    LIBRARIES dartfield_definition_tests dartfield::gl GLEW::GLEW OpenGL::OpenGL OpenGL::EGL)
target_compile_definitions(test-raster PRIVATE GLEW_NO_GLU)
if(DARTFIELD_HAS_CUDA)
    target_compile_definitions(test-raster PRIVATE DARTFIELD_HAS_CUDA)
    target_link_libraries(test-raster PRIVATE CUDA::cudart_static)
endif()
