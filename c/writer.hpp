// The handle of an output file.
#pragma once

#include <string>
#include <vector>

#include "dartfield/dartfield.h"
#include "dartfield/io.hpp"

struct dartfield_writer {
    dartfield::io::PointWriter writer;
    std::vector<std::string> left_out{};
};
