#include "sampler/compose/compose.hpp"
#include "sampler/compose/composer.hpp"
#include "sampler/cpu/cpu_executor.hpp"

namespace dartfield::detail {
namespace {

class CpuComposer : public Composer {
public:
    explicit CpuComposer(cpu::InstructionSet instruction_set) : executor_(instruction_set) {}

    [[nodiscard]] Outcome run(const Job& job, Engine& engine, const Room& room) override {
        executor_.begin(job.options());
        return compose(executor_, job, engine, room);
    }

private:
    CpuExecutor executor_;
};

}  // namespace

std::unique_ptr<Composer> make_cpu_composer(cpu::InstructionSet instruction_set) {
    return std::make_unique<CpuComposer>(instruction_set);
}

}  // namespace dartfield::detail
