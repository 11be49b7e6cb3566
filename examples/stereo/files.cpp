#include "examples/stereo/files.hpp"

#include <bit>
#include <fstream>
#include <iomanip>
#include <limits>
#include <stdexcept>

namespace stereo {
namespace {

constexpr int max_side = 16384;

/// The header's next number, past any comments; 0 if there is none.
int read_number(std::istream& file) {
    while ((file >> std::ws).peek() == '#')
        file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    int number = 0;
    file >> number;
    return number;
}

Image<std::uint8_t> read_pgm(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error(path + " cannot be opened");
    std::string magic;
    file >> std::setw(2) >> magic;
    const int width = read_number(file);
    const int height = read_number(file);
    const int white = read_number(file);
    if (magic != "P5" || white < 1 || white > 255)
        throw std::runtime_error(path + " is not a binary 8-bit PGM file");
    if (std::min(width, height) < 1 || std::max(width, height) > max_side)
        throw std::runtime_error(path + " must have sides from 1 to " + std::to_string(max_side));

    Image<std::uint8_t> image(width, height);
    file.ignore();
    if (!file.read(reinterpret_cast<char*>(image.pixels.data()), std::ssize(image.pixels)))
        throw std::runtime_error(path + " ends before its last pixel");
    return image;
}

}  // namespace

Pair read_pair(const std::string& left_path, const std::string& right_path) {
    Pair pair{read_pgm(left_path), read_pgm(right_path)};
    if (pair.left.width != pair.right.width || pair.left.height != pair.right.height)
        throw std::runtime_error(left_path + " and " + right_path + " differ in size");
    return pair;
}

void write_ply(const std::string& path, std::span<const Point3> cloud) {
    static_assert(std::endian::native == std::endian::little);
    std::ofstream file(path, std::ios::binary);
    file << "ply\nformat binary_little_endian 1.0\nelement vertex " << cloud.size()
         << "\nproperty float x\nproperty float y\nproperty float z\nend_header\n";
    file.write(reinterpret_cast<const char*>(cloud.data()),
               static_cast<std::streamsize>(cloud.size_bytes()));
    file.close();
    if (!file) throw std::runtime_error(path + " cannot be written");
}

}  // namespace stereo
