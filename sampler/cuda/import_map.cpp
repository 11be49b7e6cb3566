#include "sampler/cuda/import_map.hpp"

#include <algorithm>
#include <string>

#include "sampler/cuda/runtime.cuh"
#include "sampler/maps/layout.hpp"

namespace dartfield::detail::cuda {
namespace {

/// Sets the type of a texture's first channel, and the step over all of them.
void describe_texels(Map& map, const cudaChannelFormatDesc& format) {
    const bool is_float = format.f == cudaChannelFormatKindFloat;
    const bool is_unsigned = format.f == cudaChannelFormatKindUnsigned ||
                             (format.f >= cudaChannelFormatKindUnsignedNormalized8X1 &&
                              format.f <= cudaChannelFormatKindUnsignedNormalized16X4);
    if (!is_float && (!is_unsigned || format.x > 16)) {
        throw InvalidRequest(
            "a map's texture has signed, 32-bit whole or compressed texels: give floats, or "
            "unsigned numbers of 8 or 16 bits");
    }
    if (is_float) map.texel = format.x == 16 ? Texel::f16 : Texel::f32;
    if (is_unsigned) map.texel = format.x == 8 ? Texel::u8 : Texel::u16;
    map.texel_bytes = (format.x + format.y + format.z + format.w) / 8;
}

/// An array's layout is the driver's secret, and a texture object may filter or scale what it
/// reads. A copy on the device gets past both, in microseconds.
void copy_array(Map& map, cudaArray_t array, Pool& pool, Array<std::byte>& storage,
                cudaStream_t stream) {
    cudaChannelFormatDesc format{};
    cudaExtent extent{};
    unsigned flags = 0;
    check(cudaArrayGetInfo(&format, &extent, &flags, array), "looking at a texture");
    describe_texels(map, format);
    extent.height = std::max<std::size_t>(extent.height, 1);
    extent.depth = std::max<std::size_t>(extent.depth, 1);
    map.width = static_cast<int>(extent.width);
    map.height = static_cast<int>(extent.height);
    map.layers = static_cast<int>(extent.depth);

    const std::size_t row_bytes = extent.width * map.texel_bytes;
    storage = {pool, row_bytes * extent.height * extent.depth};
    map.data = storage.data();
    cudaMemcpy3DParms copy{};
    copy.srcArray = array;
    copy.dstPtr = make_cudaPitchedPtr(storage.data(), row_bytes, extent.width, extent.height);
    copy.extent = extent;
    copy.kind = cudaMemcpyDeviceToDevice;
    check(cudaMemcpy3DAsync(&copy, stream), "reading a texture");
}

Map import_texture(const Map& given, Pool& pool, Array<std::byte>& storage, cudaStream_t stream) {
    cudaResourceDesc resource{};
    if (cudaGetTextureObjectResourceDesc(&resource, given.texture) != cudaSuccess) {
        static_cast<void>(cudaGetLastError());
        throw InvalidRequest("a map's texture, " + std::to_string(given.texture) +
                             ", is no texture object of CUDA device " +
                             std::to_string(current_device()) + ": make it there");
    }
    Map map{.memory = Memory::device, .is_top_first = given.is_top_first};
    if (resource.resType == cudaResourceTypePitch2D) {
        const auto& pitched = resource.res.pitch2D;
        describe_texels(map, pitched.desc);
        map.data = pitched.devPtr;
        map.width = static_cast<int>(pitched.width);
        map.height = static_cast<int>(pitched.height);
        map.row_bytes = pitched.pitchInBytes;
    } else if (resource.resType == cudaResourceTypeArray) {
        copy_array(map, resource.res.array.array, pool, storage, stream);
    } else if (resource.resType == cudaResourceTypeMipmappedArray) {
        cudaArray_t finest = nullptr;
        check(cudaGetMipmappedArrayLevel(&finest, resource.res.mipmap.mipmap, 0),
              "looking at a texture");
        copy_array(map, finest, pool, storage, stream);
    } else {
        throw InvalidRequest(
            "a map's texture is linear, and so has no rows: give an array or pitched memory");
    }
    return map;
}

}  // namespace

Map import_map(const Map& map, Pool& pool, Array<std::byte>& storage, cudaStream_t stream) {
    if (map.texture != 0) return import_texture(map, pool, storage, stream);
    if (map.memory == Memory::device) {
        check_is_on_device(map.data, current_device(), "a map");
        check_is_on_device(static_cast<const std::byte*>(map.data) + span_bytes(map) - 1,
                           current_device(), "the end of a map");
        return map;
    }
    storage = {pool, span_bytes(map)};
    check(cudaMemcpyAsync(storage.data(), map.data, storage.size(), cudaMemcpyDefault, stream),
          "uploading a map");
    Map uploaded = map;
    uploaded.data = storage.data();
    uploaded.memory = Memory::device;
    return uploaded;
}

}  // namespace dartfield::detail::cuda
