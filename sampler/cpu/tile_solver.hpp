// The CPU's tile solver, which is compiled once for each instruction set.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sampler/cpu/workspace.hpp"

namespace dartfield::detail::cpu {

/// Solves one tile: stores its share of the batch in `grid`, adds its late points to the
/// workspace's list, and returns its part of the seam sum.
using SolveTile = std::uint64_t(const Task& task, int tile, Workspace& workspace, Offset* grid);

namespace portable {
SolveTile solve_tile;
}
namespace avx2 {
SolveTile solve_tile;
}
namespace avx512 {
SolveTile solve_tile;
}

struct InstructionSet {
    std::string_view name;
    SolveTile* solve_tile;
};

/// Those that this processor can run, fastest first.
[[nodiscard]] std::vector<InstructionSet> instruction_sets();

}  // namespace dartfield::detail::cpu
