// The cpu backend: OpenMP threads take tiles, and then pack the grid.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sampler/cpu/instruction_sets.hpp"
#include "sampler/engine.hpp"
#include "sampler/host_memory.hpp"

namespace dartfield::detail {

class CpuEngine : public Engine {
public:
    explicit CpuEngine(cpu::InstructionSet instruction_set = cpu::instruction_sets().front());

    [[nodiscard]] std::string description() const override;
    [[nodiscard]] std::optional<int> device() const override { return std::nullopt; }

    [[nodiscard]] TileLimits tile_limits() const override;
    [[nodiscard]] int batch_cells(const Destination& destination) const override;
    [[nodiscard]] std::optional<std::uint64_t> run(const Task& task, const Destination& destination,
                                                   std::vector<LatePoint>& late) override;
    void flush() override {}
    void abandon() noexcept override {}
    void copy(std::span<const std::byte> points, const Destination& destination) override;

private:
    /// Returns the seam sum.
    std::uint64_t solve_tiles(const Task& task, int team, Offset* grid);

    cpu::InstructionSet instruction_set_;
    std::vector<std::unique_ptr<cpu::Workspace>> workspaces_;
    HostBuffer<Offset> grid_;
};

}  // namespace dartfield::detail
