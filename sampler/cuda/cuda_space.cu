// Jobs in space on a GPU.
#include "sampler/cuda/bin_steps.cuh"
#include "sampler/cuda/cuda_composer.cuh"
#include "sampler/space/fill_space.hpp"

namespace dartfield::detail {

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
