#include "sampler/cpu/bin_steps.hpp"
#include "sampler/cpu/cpu_composer.hpp"
#include "sampler/space/fill_space.hpp"

namespace dartfield::detail {

Outcome CpuComposer::fill_space(const space::SpaceJob& job, const space::ProvideTable& provide) {
    executor_.begin(job.options());
    return space::fill_space(executor_, job, provide);
}

}  // namespace dartfield::detail
