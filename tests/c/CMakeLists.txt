# The members that an initialiser leaves out are zeros, which are the defaults.
add_compile_options(-Wno-missing-field-initializers)

dartfield_add_test(c
    SOURCES layout_test.cpp refusal_test.cpp sample_test.cpp space_test.cpp
            steering_files_test.cpp steering_test.cpp stipple_test.cpp tools_test.cpp
    LIBRARIES dartfield::c dartfield::analysis dartfield::io)

if(DARTFIELD_HAS_CUDA)
    dartfield_add_test(c-cuda
        SOURCES cuda_test.cpp
        LIBRARIES dartfield::c dartfield::dartfield CUDA::cudart_static)
endif()

if(DARTFIELD_HAS_GL)
    dartfield_add_test(c-gl
        SOURCES gl_test.cpp
        LIBRARIES dartfield::c dartfield::gl GLEW::GLEW OpenGL::OpenGL)
endif()

# An interpreter that was built without the sanitizers cannot load a library that has them.
if(DARTFIELD_TEST_PYTHON AND NOT DARTFIELD_SANITIZE)
    add_test(NAME c-foreign-call
             COMMAND ${DARTFIELD_TEST_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/foreign_call.py
                     $<TARGET_FILE:dartfield_c> ${PROJECT_SOURCE_DIR}/include/dartfield/dartfield.h)
endif()
