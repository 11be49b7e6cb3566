// Captures work in a CUDA graph, as a pipeline would.
#pragma once

#include <memory>

#include "sampler/cuda/runtime.cuh"

namespace dartfield::detail::cuda {

using Graph = std::unique_ptr<CUgraphExec_st, ReleaseWith<cudaGraphExecDestroy>>;

/// The strictest kind of capture, which any allocation or wait would break.
template <typename Queue>
Graph capture(cudaStream_t stream, Queue queue) {
    check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), "capturing a graph");
    queue();
    cudaGraph_t captured = nullptr;
    check(cudaStreamEndCapture(stream, &captured), "capturing a graph");
    const std::unique_ptr<CUgraph_st, ReleaseWith<cudaGraphDestroy>> owner(captured);
    cudaGraphExec_t graph = nullptr;
    check(cudaGraphInstantiate(&graph, captured), "capturing a graph");
    return Graph(graph);
}

}  // namespace dartfield::detail::cuda
