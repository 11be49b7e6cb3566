// Images in host memory, and views that serve the host and the device alike.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#ifdef __CUDACC__
#define STEREO_HOST_DEVICE __host__ __device__
#else
#define STEREO_HOST_DEVICE
#endif

namespace stereo {

/// Row 0 is the top one.
template <typename Pixel>
struct View {
    Pixel* pixels;
    int width;
    int height;
    /// From one row to the next, in pixels.
    std::size_t pitch;

    STEREO_HOST_DEVICE Pixel& operator()(int x, int y) const { return pixels[y * pitch + x]; }
    STEREO_HOST_DEVICE bool contains(int x, int y) const {
        return x >= 0 && x < width && y >= 0 && y < height;
    }
};

template <typename Pixel>
struct Image {
    Image(int columns, int rows, Pixel fill = {})
        : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

    Pixel& operator()(int x, int y) { return pixels[y * width + x]; }
    const Pixel& operator()(int x, int y) const { return pixels[y * width + x]; }

    int width;
    int height;
    std::vector<Pixel> pixels;
};

/// Rectified: what is at column x on the left is at x - disparity on the right, in the same row.
struct Pair {
    Image<std::uint8_t> left;
    Image<std::uint8_t> right;
};

}  // namespace stereo
