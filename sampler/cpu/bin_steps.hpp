// The steps that space/engine/solve.hpp needs, on the CPU's threads.
#pragma once

#include "sampler/cpu/cpu_executor.hpp"
#include "sampler/space/domains/cubes.hpp"
#include "sampler/space/domains/squares.hpp"

namespace dartfield::detail::space {

/// Calls `step(numbers)` for runs of open bins, each of them whole groups.
template <typename Step>
void for_each_run(CpuExecutor& executor, std::size_t bins, Step step) {
    executor.for_each_chunk(
        bins, 32 * std::size_t{group_bins}, [&](std::size_t begin, std::size_t end) {
            step(Range<Index>{static_cast<Index>(begin), static_cast<Index>(end)});
        });
}

inline void refine_bins(CpuExecutor& executor, const SpaceRound& state, const Cubes& source) {
    for_each_run(executor, state.parent_bins, [&](Range<Index> numbers) {
        executor.instruction_set().bin_steps.refine_cubes(state, source, numbers);
    });
}

inline void refine_bins(CpuExecutor& executor, const SpaceRound& state, const Squares& source) {
    for_each_run(executor, state.parent_bins, [&](Range<Index> numbers) {
        executor.instruction_set().bin_steps.refine_squares(state, source, numbers);
    });
}

inline void find_rivals(CpuExecutor& executor, const SpaceRound& state, const Totals& totals) {
    for_each_run(executor, totals.bins, [&](Range<Index> numbers) {
        executor.instruction_set().bin_steps.find_rivals(state, numbers);
    });
}

}  // namespace dartfield::detail::space
