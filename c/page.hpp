// Translates pages from C to C++.
#pragma once

#include "dartfield/dartfield.h"
#include "dartfield/io.hpp"

namespace dartfield::c {

[[nodiscard]] io::Page to_page(const dartfield_page* page);

}  // namespace dartfield::c
