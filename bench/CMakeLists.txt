find_package(JPEG REQUIRED)

add_library(dartfield_bench STATIC
    analysis_job.cpp bench.cpp cloud_jobs.cpp scenes.cpp space_jobs.cpp stipple_job.cpp timing.cpp)
dartfield_configure(dartfield_bench)
target_link_libraries(dartfield_bench
    PUBLIC dartfield::dartfield
    PRIVATE dartfield::analysis dartfield::io JPEG::JPEG)
if(DARTFIELD_HAS_CUDA)
    target_compile_definitions(dartfield_bench PRIVATE DARTFIELD_HAS_CUDA)
    target_link_libraries(dartfield_bench PRIVATE CUDA::cudart_static)
endif()
if(DARTFIELD_HAS_GL)
    target_compile_definitions(dartfield_bench PRIVATE DARTFIELD_HAS_GL GLEW_NO_GLU)
    target_link_libraries(dartfield_bench PRIVATE dartfield::gl GLEW::GLEW OpenGL::OpenGL)
endif()
