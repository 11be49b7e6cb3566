#include "sampler/cuda/cuda_engine.hpp"
#include "tests/sampler/subject.hpp"

namespace dartfield::test {

Backend subject_backend() {
    static const BackendStatus cuda = backends().front();
    return skip_unless_available(cuda);
}

Sampler subject_sampler() {
    return {};
}

std::vector<std::unique_ptr<detail::Engine>> subject_engines() {
    subject_backend();
    std::vector<std::unique_ptr<detail::Engine>> engines;
    engines.push_back(detail::make_cuda_engine(0));
    // This one runs out of room in every batch.
    engines.push_back(detail::make_cuda_engine(0, {.records_per_cell = 0.1, .late_points = 1}));
    return engines;
}

}  // namespace dartfield::test
