// Memory and streams of a CUDA device, named without any CUDA header.
#pragma once

#include <array>
#include <cstdint>

#include "dartfield/request.hpp"

namespace dartfield {

/// Room for `capacity` points in the memory of the request's CUDA device. The caller owns it.
template <Coordinate Real, int Dimension = 2>
struct DeviceSpan {
    std::array<Real, Dimension>* data = nullptr;
    std::uint64_t capacity = 0;
};

enum class DeviceStatus : std::uint32_t {  // NOLINT(performance-enum-size): kernels read words.
    ok,
    /// Only the first `count` of the `needed` points were written.
    too_small,
    /// No points: every try on the device failed, which no request is known to cause.
    /// `Sampler::sample_into` has no limit on its tries.
    failed,
};

/// What a call that does not wait leaves on the device, for later kernels to read.
struct DeviceSummary {
    /// The points that were written; never more than the capacity.
    std::uint64_t count;
    std::uint64_t needed;
    DeviceStatus status;
};

/// Both pointers are to memory that the device can reach.
struct StreamCall {
    DeviceSummary* summary = nullptr;
    /// If set, the value there when the work runs is added to `Options::seed`. So each launch of
    /// a graph can have a seed of its own.
    const std::uint64_t* seed = nullptr;
    CUstream_st* stream = nullptr;
};

}  // namespace dartfield
