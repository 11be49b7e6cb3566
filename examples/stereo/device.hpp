// Checked CUDA calls, and move-only owners for what they hand out.
#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "examples/stereo/image.hpp"

namespace stereo {

/// `doing` completes "while ...".
inline void check(cudaError_t status, const std::string& doing) {
    if (status != cudaSuccess)
        throw std::runtime_error("CUDA failed while " + doing + ": " + cudaGetErrorString(status));
}

struct Release {
    void operator()(cudaStream_t stream) const { static_cast<void>(cudaStreamDestroy(stream)); }
    void operator()(cudaEvent_t event) const { static_cast<void>(cudaEventDestroy(event)); }
    void operator()(void* memory) const { static_cast<void>(cudaFree(memory)); }
};

using Stream = std::unique_ptr<CUstream_st, Release>;

/// It does not wait for the default stream, so nothing but its own order keeps the stages apart.
inline Stream make_stream() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
    return Stream(stream);
}

using Event = std::unique_ptr<CUevent_st, Release>;

/// An event after all that is in the stream so far.
inline Event mark(cudaStream_t stream) {
    cudaEvent_t handle = nullptr;
    check(cudaEventCreate(&handle), "creating an event");
    Event event(handle);
    check(cudaEventRecord(handle, stream), "recording an event");
    return event;
}

/// Waits for the second event.
inline float milliseconds_between(const Event& first, const Event& second) {
    check(cudaEventSynchronize(second.get()), "running the kernels");
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, first.get(), second.get()), "timing the kernels");
    return milliseconds;
}

template <typename Value>
using DeviceArray = std::unique_ptr<Value, Release>;

template <typename Value>
DeviceArray<Value> make_array(std::size_t count) {
    Value* values = nullptr;
    check(cudaMalloc(&values, count * sizeof(Value)), "allocating an array");
    return DeviceArray<Value>(values);
}

/// Pitched device memory.
template <typename Pixel>
class DeviceImage {
public:
    DeviceImage(int width, int height) : width_(width), height_(height) {
        Pixel* pixels = nullptr;
        check(cudaMallocPitch(&pixels, &row_bytes_, used_bytes(), height), "allocating an image");
        pixels_.reset(pixels);
    }

    DeviceImage(const Image<Pixel>& image, cudaStream_t stream)
        : DeviceImage(image.width, image.height) {
        check(cudaMemcpy2DAsync(pixels_.get(), row_bytes_, image.pixels.data(), used_bytes(),
                                used_bytes(), height_, cudaMemcpyHostToDevice, stream),
              "uploading an image");
    }

    /// Waits for the stream.
    [[nodiscard]] Image<Pixel> download(cudaStream_t stream) const {
        Image<Pixel> image(width_, height_);
        check(cudaMemcpy2DAsync(image.pixels.data(), used_bytes(), pixels_.get(), row_bytes_,
                                used_bytes(), height_, cudaMemcpyDeviceToHost, stream),
              "downloading an image");
        check(cudaStreamSynchronize(stream), "downloading an image");
        return image;
    }

    [[nodiscard]] View<Pixel> view() const {
        return {pixels_.get(), width_, height_, row_bytes_ / sizeof(Pixel)};
    }
    [[nodiscard]] std::size_t row_bytes() const { return row_bytes_; }

private:
    [[nodiscard]] std::size_t used_bytes() const { return width_ * sizeof(Pixel); }

    int width_;
    int height_;
    std::size_t row_bytes_ = 0;
    DeviceArray<Pixel> pixels_;
};

/// Enough blocks, of this many columns and rows, to cover an image.
template <typename Pixel>
dim3 grid_over(const View<Pixel>& image, unsigned int columns, unsigned int rows) {
    return {(image.width + columns - 1) / columns, (image.height + rows - 1) / rows};
}

}  // namespace stereo
