# Finds what the raster backend needs, and sets DARTFIELD_HAS_GL.

set(DARTFIELD_HAS_GL OFF)
if(DARTFIELD_GL)
    find_package(OpenGL QUIET COMPONENTS OpenGL EGL GLX)
    find_package(GLEW QUIET)
    # The toolkit's Thrust, so that a program never holds two versions; without one, the system's.
    set(toolkit_folders ${CUDAToolkit_INCLUDE_DIRS})
    list(TRANSFORM toolkit_folders APPEND /cccl)
    find_path(DARTFIELD_THRUST_FOLDER thrust/version.h
              HINTS ${toolkit_folders} ${CUDAToolkit_INCLUDE_DIRS} NO_CACHE)
    if(OpenGL_FOUND AND GLEW_FOUND AND DARTFIELD_THRUST_FOLDER)
        set(DARTFIELD_HAS_GL ON)
    else()
        message(STATUS "OpenGL, EGL, GLEW or Thrust is missing: building without the raster backend")
    endif()
endif()
