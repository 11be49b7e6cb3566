#include "sampler/cpu/cpu_composer.hpp"

#include "sampler/compose/compose.hpp"

namespace dartfield::detail {

Outcome CpuComposer::run(const Job& job, Engine& engine, const Room& room) {
    executor_.begin(job.options());
    return compose(executor_, job, engine, room);
}

std::unique_ptr<Composer> make_cpu_composer(cpu::InstructionSet instruction_set) {
    return std::make_unique<CpuComposer>(instruction_set);
}

}  // namespace dartfield::detail
