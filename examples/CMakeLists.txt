# Each example is a test, which passes if it prints what the pattern `expected` describes. Its
# source is one file, or a folder of `SOURCES`.
function(dartfield_add_example source expected)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;LIBRARIES;LAUNCHER;ARGUMENTS")
    get_filename_component(name ${source} NAME_WE)
    if(arg_SOURCES)
        list(TRANSFORM arg_SOURCES PREPEND ${source}/ OUTPUT_VARIABLE source)
    endif()
    add_executable(example-${name} ${source})
    dartfield_configure(example-${name})
    target_link_libraries(example-${name} PRIVATE dartfield::dartfield ${arg_LIBRARIES})
    add_test(NAME example-${name}
             COMMAND ${arg_LAUNCHER} $<TARGET_FILE:example-${name}> ${arg_ARGUMENTS})
    set_tests_properties(example-${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

dartfield_add_example(one_call.cpp "^[0-9.]+ [0-9.]+\n")
dartfield_add_example(reuse.cpp "^(69|70)[0-9][0-9] points\n")
dartfield_add_example(park.cpp "^oak at .*\nfern at ")
dartfield_add_example(space.cpp "^[78][0-9][0-9][0-9] in the box\n[0-9]+ inside\npoint 0 is on triangle [0-3]")
dartfield_add_example(thin.cpp "^kept [0-9]+ of 100000\nkept 512")
dartfield_add_example(analyze.cpp "^relative radius 0\\.7[78]\n"
    LIBRARIES dartfield::analysis dartfield::io)

if(DARTFIELD_HAS_CUDA)
    dartfield_add_example(stream.cu "pi is about 3\\.14[0-3]")
    dartfield_add_example(stereo "Every check passed"
        SOURCES files.cpp main.cpp match_kernels.cu match_on_cpu.cpp pipeline.cpp scene.cpp
                spacing.cpp surface_kernels.cu
        LIBRARIES CUDA::cudart_static)
    set_tests_properties(example-stream example-stereo PROPERTIES
        SKIP_REGULAR_EXPRESSION "driver version is insufficient|no CUDA-capable device")
endif()

find_package(glfw3 QUIET)
find_program(DARTFIELD_XVFB_RUN xvfb-run)
if(DARTFIELD_HAS_GL AND glfw3_FOUND)
    dartfield_add_example(window.cpp "the last frame drew [1-7]?[0-9][0-9][0-9] dots"
        LIBRARIES dartfield::gl glfw GLEW::GLEW OpenGL::OpenGL
        LAUNCHER ${DARTFIELD_XVFB_RUN} --auto-servernum ARGUMENTS 5)
    target_compile_definitions(example-window PRIVATE GLEW_NO_GLU)
    if(NOT DARTFIELD_XVFB_RUN)
        set_tests_properties(example-window PROPERTIES DISABLED ON)
    endif()
endif()

if(DARTFIELD_C)
    add_subdirectory(c)
endif()
