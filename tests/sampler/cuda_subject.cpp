#include <cstdio>
#include <cstdlib>

#include "sampler/cuda/cuda_engine.hpp"
#include "tests/sampler/subject.hpp"

namespace dartfield::test {

Backend subject_backend() {
    static const BackendStatus cuda = backends().front();
    if (!cuda.available) {
        constexpr int skipped = 77;
        std::printf("Skipped: %s\n", cuda.detail.c_str());
        static_cast<void>(std::fflush(stdout));
        std::_Exit(skipped);
    }
    return cuda.backend;
}

std::vector<std::unique_ptr<detail::Engine>> subject_engines() {
    subject_backend();
    std::vector<std::unique_ptr<detail::Engine>> engines;
    engines.push_back(detail::make_cuda_engine());
    // This one runs out of room in every batch.
    engines.push_back(detail::make_cuda_engine({.records_per_cell = 0.1, .late_points = 1}));
    return engines;
}

}  // namespace dartfield::test
