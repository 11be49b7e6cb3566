// The cuda backend, as the rest of the library sees it: no CUDA header is needed here.
#pragma once

#include <memory>
#include <optional>

#include "dartfield/device.hpp"
#include "sampler/engine.hpp"

namespace dartfield::detail {

/// An engine that can also queue a whole job on a stream.
class StreamEngine : public Engine {
public:
    /// Does what `fill` does, but leaves every decision to the device.
    virtual void fill_async(const Lattice& lattice, int first_halo, const Destination& destination,
                            const StreamCall& call) = 0;
};

/// The room that a batch starts with. One that needs more is sampled again.
struct CudaRoom {
    /// The length of a tile's lists, for each of its cells.
    double records_per_cell = 1.5;
    int late_points = 1 << 17;
};

/// The device that a request means: the one it names, or else the thread's current one. Throws
/// `BackendUnavailable` with the reason if there is no such device, or no driver or toolkit.
[[nodiscard]] int find_cuda_device(std::optional<int> wanted);

/// Throws `InvalidRequest` if the stream is being captured, which starting an engine would spoil.
void refuse_cold_capture(CUstream_st* stream);

/// Waits for what is queued in a stream. Throws `InvalidRequest` if it is being captured.
void wait_for_stream(CUstream_st* stream, int device);

/// Starts CUDA on a device that has been found. Throws `BackendUnavailable` if it cannot be used.
[[nodiscard]] std::unique_ptr<StreamEngine> make_cuda_engine(int device, CudaRoom room = {});

}  // namespace dartfield::detail
