// The steps that space/engine/solve.hpp needs, on a GPU.
#pragma once

#include "sampler/cuda/cuda_executor.cuh"
#include "sampler/cuda/refine_bins.cuh"

namespace dartfield::detail::space {

template <typename Source>
void refine_bins(cuda::CudaExecutor& executor, const SpaceRound& state, const Source& source) {
    const auto kernel = state.sides.are_apart() ? refine_group<Source, Source::has_sides>
                                                : refine_group<Source, false>;
    kernel<<<divide_up<Index>(state.parent_bins, group_bins), refine_threads, 0,
             executor.stream()>>>(state, source);
    cuda::check(cudaGetLastError(), "launching a step");
}

inline void find_rivals(cuda::CudaExecutor& executor, const SpaceRound& state,
                        const Totals& totals) {
    executor.for_each(totals.darts, [=] __device__(Index dart) {
        if (is_banished(state.darts.balls[dart])) {
            state.fates[dart] = Fate::dead;
        } else {
            list_rivals(dart, state.fates, state.rivals, ScanRivals{state});
        }
    });
}

}  // namespace dartfield::detail::space
