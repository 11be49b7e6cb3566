#include "sampler/threads.hpp"

#include <omp.h>

#include <algorithm>

namespace dartfield::detail {

int thread_count(int wanted) {
    // More threads than cores would only take turns, and each has memory of its own.
    return std::min(wanted > 0 ? wanted : omp_get_max_threads(), omp_get_num_procs());
}

}  // namespace dartfield::detail
