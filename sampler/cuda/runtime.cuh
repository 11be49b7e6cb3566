// Checked calls into the CUDA runtime, and move-only owners for what it hands out.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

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

inline bool is_being_captured(cudaStream_t stream) {
    cudaStreamCaptureStatus capture{};
    check(cudaStreamIsCapturing(stream, &capture), "looking at the stream");
    return capture != cudaStreamCaptureStatusNone;
}

using Event = std::unique_ptr<CUevent_st, ReleaseWith<cudaEventDestroy>>;

inline Event make_event() {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "creating an event");
    return Event(event);
}

template <typename Value>
using Pinned = std::unique_ptr<Value, ReleaseWith<cudaFreeHost>>;

template <typename Value>
Pinned<Value> make_pinned(std::size_t count = 1) {
    Value* value = nullptr;
    check(cudaMallocHost(&value, count * sizeof(Value)), "allocating pinned memory");
    return Pinned<Value>(value);
}

using DeviceMemory = std::unique_ptr<void, ReleaseWith<cudaFree>>;

/// Device memory that only grows, so that a warm sampler allocates nothing.
template <typename Value>
class DeviceBuffer {
public:
    /// Room for `count` values. Growing loses what was there.
    [[nodiscard]] Value* reserve(std::size_t count) {
        if (count > capacity()) {
            memory_.reset();
            void* memory = nullptr;
            check(cudaMalloc(&memory, count * sizeof(Value)), "allocating working memory");
            memory_.reset(memory);
            capacity_ = count;
        }
        return data();
    }

    [[nodiscard]] Value* data() const { return static_cast<Value*>(memory_.get()); }
    [[nodiscard]] std::size_t capacity() const { return memory_ ? capacity_ : 0; }
    [[nodiscard]] DeviceMemory release() { return std::move(memory_); }

private:
    DeviceMemory memory_;
    std::size_t capacity_ = 0;
};

/// The same for two dimensions, with each row aligned as the device likes.
template <typename Value>
class PitchedImage {
public:
    void reserve(int width, int height) {
        if (memory_ && width <= width_ && height <= height_) return;
        memory_.reset();
        void* memory = nullptr;
        check(cudaMallocPitch(&memory, &row_bytes_, width * sizeof(Value), height),
              "allocating an image");
        memory_.reset(memory);
        width_ = width;
        height_ = height;
    }

    [[nodiscard]] Value* data() const { return static_cast<Value*>(memory_.get()); }
    /// In values.
    [[nodiscard]] int pitch() const { return static_cast<int>(row_bytes_ / sizeof(Value)); }

private:
    DeviceMemory memory_;
    std::size_t row_bytes_ = 0;
    int width_ = 0;
    int height_ = 0;
};

inline cudaPointerAttributes attributes_of(const void* memory) {
    cudaPointerAttributes attributes{};
    check(cudaPointerGetAttributes(&attributes, memory), "looking at the buffer");
    return attributes;
}

/// A stray pointer would not just fail a kernel: it would spoil CUDA for the whole process.
inline void check_is_on_device(const void* memory, int device, const std::string& what) {
    const cudaPointerAttributes found = attributes_of(memory);
    const bool is_elsewhere = found.type == cudaMemoryTypeDevice && found.device != device;
    if (found.type == cudaMemoryTypeUnregistered || is_elsewhere) {
        throw InvalidRequest(what + " is not in the memory of CUDA device " +
                             std::to_string(device) + ": allocate it there");
    }
}

inline int device_attribute(cudaDeviceAttr attribute, int device) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, attribute, device), "asking about the device");
    return value;
}

inline std::string device_name(int device) {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, device), "asking about the device");
    return properties.name;
}

inline int current_device() {
    int device = 0;
    check(cudaGetDevice(&device), "asking for the device");
    return device;
}

using MemoryPool = std::unique_ptr<CUmemPoolHandle_st, ReleaseWith<cudaMemPoolDestroy>>;

/// For stream-ordered memory on the current device. It keeps what is freed, until it is trimmed.
inline MemoryPool make_memory_pool() {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location = {cudaMemLocationTypeDevice, current_device()};
    cudaMemPool_t handle = nullptr;
    check(cudaMemPoolCreate(&handle, &properties), "creating a memory pool");
    MemoryPool pool(handle);
    std::uint64_t threshold = UINT64_MAX;
    check(cudaMemPoolSetAttribute(handle, cudaMemPoolAttrReleaseThreshold, &threshold),
          "creating a memory pool");
    return pool;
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
