// Numbers as the bytes of a file.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <vector>

namespace dartfield::io::test {

template <typename Scalar>
std::string packed(const std::vector<Scalar>& values, std::endian order = std::endian::little) {
    std::string bytes;
    for (const Scalar value : values) {
        auto raw = std::bit_cast<std::array<char, sizeof(Scalar)>>(value);
        if (order != std::endian::native) std::ranges::reverse(raw);
        bytes.append(raw.data(), raw.size());
    }
    return bytes;
}

inline std::string npy(const std::string& dtype, const std::string& shape, const std::string& data,
                       const std::string& fortran_order = "False", char version = 1) {
    const std::string header = "{'descr': '" + dtype + "', 'fortran_order': " + fortran_order +
                               ", 'shape': (" + shape + "), }\n";
    const std::string length = packed<std::size_t>({header.size()}).substr(0, version == 1 ? 2 : 4);
    return std::string("\x93NUMPY") + version + '\0' + length + header + data;
}

inline std::string ply(const std::string& format, const std::string& elements,
                       const std::string& body) {
    return "ply\nformat " + format + " 1.0\n" + elements + "end_header\n" + body;
}

}  // namespace dartfield::io::test
