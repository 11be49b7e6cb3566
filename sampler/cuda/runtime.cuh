// Checked calls into the CUDA runtime, and move-only owners for what it hands out.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <memory>
#include <string>

#include "dartfield/error.hpp"

namespace dartfield::detail::cuda {

/// Throws `OutOfMemory` or `Error` unless the call succeeded. `doing` completes "while ...".
inline void check(cudaError_t status, const char* doing) {
    if (status == cudaSuccess) return;
    // Clears the error, so that it is not blamed on the next call.
    static_cast<void>(cudaGetLastError());
    if (status == cudaErrorMemoryAllocation) {
        throw OutOfMemory(std::string("the GPU ran out of memory while ") + doing +
                          ": free some, or use the cpu backend");
    }
    throw Error(std::string("CUDA failed while ") + doing + ": " + cudaGetErrorString(status));
}

/// A deleter for `std::unique_ptr`. It drops the status, since a destructor can do nothing with it.
template <auto Release>
struct ReleaseWith {
    template <typename Handle>
    void operator()(Handle handle) const {
        static_cast<void>(Release(handle));
    }
};

using Stream = std::unique_ptr<CUstream_st, ReleaseWith<cudaStreamDestroy>>;

/// Work in it waits for the default stream, so it follows what the caller has done to a buffer.
inline Stream make_stream() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreate(&stream), "creating a stream");
    return Stream(stream);
}

template <typename Value>
using Pinned = std::unique_ptr<Value, ReleaseWith<cudaFreeHost>>;

template <typename Value>
Pinned<Value> make_pinned(std::size_t count = 1) {
    Value* value = nullptr;
    check(cudaMallocHost(&value, count * sizeof(Value)), "allocating pinned memory");
    return Pinned<Value>(value);
}

/// Device memory that only grows, so that a warm sampler allocates nothing.
template <typename Value>
class DeviceBuffer {
public:
    /// Room for `count` values. Growing loses what was there.
    [[nodiscard]] Value* reserve(std::size_t count) {
        if (count > capacity_) {
            capacity_ = 0;
            values_.reset();
            Value* values = nullptr;
            check(cudaMalloc(&values, count * sizeof(Value)), "allocating working memory");
            values_.reset(values);
            capacity_ = count;
        }
        return values_.get();
    }

    [[nodiscard]] Value* data() const { return values_.get(); }

private:
    std::unique_ptr<Value, ReleaseWith<cudaFree>> values_;
    std::size_t capacity_ = 0;
};

inline cudaPointerAttributes attributes_of(const void* memory) {
    cudaPointerAttributes attributes{};
    check(cudaPointerGetAttributes(&attributes, memory), "looking at the buffer");
    return attributes;
}

inline int device_attribute(cudaDeviceAttr attribute, int device) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, attribute, device), "asking about the device");
    return value;
}

inline int current_device() {
    int device = 0;
    check(cudaGetDevice(&device), "asking for the device");
    return device;
}

/// Makes a device current on this thread, and then the caller's again.
class DeviceScope {
public:
    explicit DeviceScope(int device)
        : callers_(current_device()), is_switched_(device != callers_) {
        if (is_switched_) check(cudaSetDevice(device), "choosing the device");
    }
    DeviceScope(const DeviceScope&) = delete;
    DeviceScope& operator=(const DeviceScope&) = delete;
    ~DeviceScope() {
        if (is_switched_) static_cast<void>(cudaSetDevice(callers_));
    }

private:
    int callers_;
    bool is_switched_;
};

}  // namespace dartfield::detail::cuda
