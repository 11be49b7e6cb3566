#include "sampler/cloud/thin/thin.hpp"
#include "sampler/cpu/cpu_composer.hpp"

namespace dartfield::detail {

Outcome CpuComposer::thin(const ThinJob& job) {
    executor_.begin(job.options);
    return thinning::run(executor_, job);
}

}  // namespace dartfield::detail
