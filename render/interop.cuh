// Move-only owners for what CUDA borrows from OpenGL. An object is registered once, mapped around
// each use, and unregistered before it is deleted.
#pragma once

#include "render/objects.hpp"
// After GLEW, since it includes GL's own header.
#include <cuda_gl_interop.h>

#include <memory>
#include <utility>
#include <vector>

#include "sampler/cuda/runtime.cuh"

namespace dartfield::detail::gl {

struct Unregister {
    ContextHandle context = nullptr;

    /// CUDA needs the context for this. Without it, the registration lasts as long as the object.
    void operator()(cudaGraphicsResource_t resource) const {
        if (current_context() == context)
            static_cast<void>(cudaGraphicsUnregisterResource(resource));
    }
};

using Registration = std::unique_ptr<cudaGraphicsResource, Unregister>;

inline Registration register_buffer(
    GLuint buffer, cudaGraphicsRegisterFlags flags = cudaGraphicsRegisterFlagsNone) {
    cudaGraphicsResource_t resource = nullptr;
    cuda::check(cudaGraphicsGLRegisterBuffer(&resource, buffer, flags), "registering a GL buffer");
    return {resource, {current_context()}};
}

inline Registration register_texture(GLuint texture) {
    cudaGraphicsResource_t resource = nullptr;
    cuda::check(cudaGraphicsGLRegisterImage(&resource, texture, GL_TEXTURE_2D,
                                            cudaGraphicsRegisterFlagsReadOnly),
                "registering a GL texture");
    return {resource, {current_context()}};
}

/// Maps resources for as long as it lasts. Work in the stream, and in streams that wait for it,
/// comes after what GL did before and before what GL does next.
class Mapping {
public:
    explicit Mapping(std::vector<cudaGraphicsResource_t> resources, cudaStream_t stream = nullptr)
        : resources_(std::move(resources)), stream_(stream) {
        cuda::check(cudaGraphicsMapResources(size(), resources_.data(), stream_),
                    "mapping GL objects");
    }
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping() {
        static_cast<void>(cudaGraphicsUnmapResources(size(), resources_.data(), stream_));
    }

    /// Both may differ from one mapping to the next.
    [[nodiscard]] void* buffer(int index) const {
        void* memory = nullptr;
        std::size_t bytes = 0;
        cuda::check(cudaGraphicsResourceGetMappedPointer(&memory, &bytes, resources_[index]),
                    "mapping a GL buffer");
        return memory;
    }
    [[nodiscard]] cudaArray_t image(int index) const {
        cudaArray_t array = nullptr;
        cuda::check(cudaGraphicsSubResourceGetMappedArray(&array, resources_[index], 0, 0),
                    "mapping a GL texture");
        return array;
    }

private:
    [[nodiscard]] int size() const { return static_cast<int>(resources_.size()); }

    std::vector<cudaGraphicsResource_t> resources_;
    cudaStream_t stream_;
};

/// Reads an array's texels as they are, by whole coordinates, from kernels in the default stream.
class TextureObject {
public:
    explicit TextureObject(cudaArray_t array) {
        cudaResourceDesc resource{};
        resource.resType = cudaResourceTypeArray;
        resource.res.array.array = array;
        cudaTextureDesc reading{};
        reading.addressMode[0] = reading.addressMode[1] = cudaAddressModeClamp;
        cuda::check(cudaCreateTextureObject(&handle_, &resource, &reading, nullptr),
                    "making a texture object");
    }
    TextureObject(TextureObject&& other) noexcept : handle_(std::exchange(other.handle_, 0)) {}
    TextureObject& operator=(TextureObject&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    TextureObject(const TextureObject&) = delete;
    TextureObject& operator=(const TextureObject&) = delete;
    ~TextureObject() {
        if (handle_ == 0) return;
        static_cast<void>(
            cudaStreamSynchronize(nullptr));  // Destroying it does not wait for kernels.
        static_cast<void>(cudaDestroyTextureObject(handle_));
    }

    [[nodiscard]] cudaTextureObject_t handle() const { return handle_; }

private:
    cudaTextureObject_t handle_ = 0;
};

}  // namespace dartfield::detail::gl
