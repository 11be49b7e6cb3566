// The CPU's solvers, which are compiled once for each instruction set.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sampler/cpu/workspace.hpp"

namespace dartfield::detail {
enum class LeafStep : std::uint8_t;
struct FieldRound;
}  // namespace dartfield::detail

namespace dartfield::detail::cpu {

/// Solves one tile: stores its share of the batch in `grid`, adds its late points to the
/// workspace's list, and returns its part of the seam sum.
using SolveTile = std::uint64_t(const Task& task, int tile, Workspace& workspace, Offset* grid);

/// Takes one step of a field's round for some of its open leaves.
using StepLeaves = void(LeafStep step, const FieldRound& state, Range<Index> numbers);

namespace portable {
SolveTile solve_tile;
StepLeaves step_leaves;
}  // namespace portable
namespace avx2 {
SolveTile solve_tile;
StepLeaves step_leaves;
}  // namespace avx2
namespace avx512 {
SolveTile solve_tile;
StepLeaves step_leaves;
}  // namespace avx512

struct InstructionSet {
    std::string_view name;
    SolveTile* solve_tile;
    StepLeaves* step_leaves;
};

/// Those that this processor can run, fastest first.
[[nodiscard]] std::vector<InstructionSet> instruction_sets();

}  // namespace dartfield::detail::cpu
