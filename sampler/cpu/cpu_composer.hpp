// The composer of the cpu backend.
#pragma once

#include "sampler/compose/composer.hpp"
#include "sampler/cpu/cpu_executor.hpp"

namespace dartfield::detail {

class CpuComposer final : public Composer {
public:
    explicit CpuComposer(cpu::InstructionSet instruction_set) : executor_(instruction_set) {}

    [[nodiscard]] Outcome run(const Job& job, Engine& engine, const Room& room) override;
    [[nodiscard]] Outcome fill_space(const space::SpaceJob& job,
                                     const space::ProvideTable& provide) override;
    [[nodiscard]] Outcome thin(const ThinJob& job) override;

private:
    CpuExecutor executor_;
};

}  // namespace dartfield::detail
