# The stepper has no GL in it, but is built here: the core library must not need Thrust.
set(stepper ${PROJECT_SOURCE_DIR}/sampler/stepper)

add_library(dartfield_gl STATIC
    buffer_texels.cpp context.cpp coverage_rasterizer.cpp host_bridge.cpp map_source.cpp objects.cpp
    raster_engine.cpp raster_solver.cpp recorder.cpp state_scope.cpp texture_texels.cpp
    vertex_target.cpp ${stepper}/host_stepper.cpp)
add_library(dartfield::gl ALIAS dartfield_gl)
dartfield_configure(dartfield_gl)
target_include_directories(dartfield_gl SYSTEM PRIVATE
    $<$<COMPILE_LANGUAGE:CXX>:${DARTFIELD_THRUST_FOLDER}>)
target_compile_definitions(dartfield_gl PRIVATE GLEW_NO_GLU)
# Once it has inlined Thrust's temporary arrays, g++ 12 sees a bad free that is not there. And
# Thrust 1.17 binds an empty policy to a null reference on purpose, which UBSan would stop at.
set_source_files_properties(${stepper}/host_stepper.cpp PROPERTIES
    COMPILE_OPTIONS "-Wno-free-nonheap-object;-fno-sanitize=null"
    COMPILE_DEFINITIONS THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP)
target_link_libraries(dartfield_gl
    PUBLIC dartfield::dartfield
    PRIVATE GLEW::GLEW OpenGL::OpenGL OpenGL::EGL OpenGL::GLX OpenMP::OpenMP_CXX)

if(DARTFIELD_HAS_CUDA)
    target_sources(dartfield_gl PRIVATE
        cuda_bridge.cpp cuda_reader.cpp cuda_writer.cpp ${stepper}/cuda_stepper.cu)
    target_compile_options(dartfield_gl PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>)
    target_link_libraries(dartfield_gl PRIVATE CUDA::cudart_static)
else()
    target_sources(dartfield_gl PRIVATE no_toolkit.cpp)
endif()
