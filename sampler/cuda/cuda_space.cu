// Jobs in space on a GPU, with the steps that space/engine/solve.hpp needs.
#include "sampler/cuda/cuda_composer.cuh"
#include "sampler/cuda/refine_bins.cuh"
#include "sampler/space/fill_space.hpp"

namespace dartfield::detail {
namespace space {

template <typename Source>
void refine_bins(cuda::CudaExecutor& executor, const SpaceRound& state, const Source& source) {
    const auto kernel = state.sides.are_apart() ? refine_group<Source, Source::has_sides>
                                                : refine_group<Source, false>;
    kernel<<<divide_up<Index>(state.parent_bins, group_bins), refine_threads, 0,
             executor.stream()>>>(state, source);
    cuda::check(cudaGetLastError(), "launching a step");
}

void find_rivals(cuda::CudaExecutor& executor, const SpaceRound& state, const Totals& totals) {
    executor.for_each(totals.darts, [=] __device__(Index dart) {
        if (is_banished(state.darts.balls[dart])) {
            state.fates[dart] = Fate::dead;
        } else {
            list_rivals(dart, state.fates, state.rivals, ScanRivals{state});
        }
    });
}

}  // namespace space

Outcome cuda::CudaComposer::fill_space(const space::SpaceJob& job,
                                       const space::ProvideTable& provide) {
    const auto checked = [&](std::uint64_t points) {
        const space::Table table = provide(points);
        if (!table.on_device || table.capacity == 0) return table;
        check_is_on_device(table.points, device_, "the buffer");
        for (const void* const column : std::initializer_list<const void*>{
                 table.radii, table.classes, table.faces, table.uv, table.normals}) {
            if (column != nullptr) check_is_on_device(column, device_, "a column");
        }
        return table;
    };
    return on_device("dartfield space", job.options(),
                     [&] { return space::fill_space(executor_, job, checked); });
}

}  // namespace dartfield::detail
