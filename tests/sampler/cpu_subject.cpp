#include "sampler/cpu/cpu_engine.hpp"
#include "tests/sampler/subject.hpp"

namespace dartfield::test {

Backend subject_backend() {
    return Backend::cpu;
}

Sampler subject_sampler() {
    return {};
}

std::vector<std::unique_ptr<detail::Engine>> subject_engines() {
    std::vector<std::unique_ptr<detail::Engine>> engines;
    for (const detail::cpu::InstructionSet& set : detail::cpu::instruction_sets()) {
        engines.push_back(std::make_unique<detail::CpuEngine>(set));
    }
    // Unlike a request, an engine takes more threads than there are cores.
    engines.front()->use_threads(3);
    return engines;
}

}  // namespace dartfield::test
