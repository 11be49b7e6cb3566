# Puts files into the programs, so that they need none at run time.

# Makes the object library `dartfield_<name>`. What links it can include "embedded/<name>.hpp", and
# call `dartfield::embedded::<name>()` for the bytes of the file.
function(dartfield_embed name file)
    set(folder ${PROJECT_BINARY_DIR}/generated)
    set(stem ${folder}/embedded/${name})
    file(CONFIGURE OUTPUT ${stem}.hpp @ONLY CONTENT [=[
#pragma once

#include <span>

namespace dartfield::embedded {
[[nodiscard]] std::span<const unsigned char> @name@();
}
]=])
    # The assembler copies in an instant what would take the compiler seconds as a list of numbers.
    file(SIZE ${file} size)
    file(CONFIGURE OUTPUT ${stem}.cpp @ONLY CONTENT [=[
#include "embedded/@name@.hpp"

asm(R"(.pushsection .rodata
.global dartfield_embedded_@name@
.hidden dartfield_embedded_@name@
dartfield_embedded_@name@: .incbin "@file@"
.popsection)");
extern "C" const unsigned char dartfield_embedded_@name@[@size@];

std::span<const unsigned char> dartfield::embedded::@name@() {
    return dartfield_embedded_@name@;
}
]=])
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    set_source_files_properties(${stem}.cpp PROPERTIES OBJECT_DEPENDS ${file})
    add_library(dartfield_${name} OBJECT ${stem}.cpp)
    dartfield_configure(dartfield_${name})
    target_include_directories(dartfield_${name} SYSTEM PUBLIC ${folder})
endfunction()
