// The CPU's solvers, which are compiled once for each instruction set.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sampler/cpu/workspace.hpp"

namespace dartfield::detail {
enum class LeafStep : std::uint8_t;
struct FieldRound;
namespace space {
struct SpaceRound;
struct Cubes;
struct Squares;
}  // namespace space
}  // namespace dartfield::detail

namespace dartfield::detail::cpu {

/// Solves one tile: stores its share of the batch in `grid`, adds its late points to the
/// workspace's list, and returns its part of the seam sum.
using SolveTile = std::uint64_t(const Task& task, int tile, Workspace& workspace, Offset* grid);

/// Takes one step of a field's round for some of its open leaves.
using StepLeaves = void(LeafStep step, const FieldRound& state, Range<Index> numbers);

/// The steps of a round in space, for some of its open bins.
template <typename Source>
using RefineBins = void(const space::SpaceRound& state, const Source& source, Range<Index> numbers);
using FindRivals = void(const space::SpaceRound& state, Range<Index> numbers);

struct BinSteps {
    RefineBins<space::Cubes>* refine_cubes;
    RefineBins<space::Squares>* refine_squares;
    FindRivals* find_rivals;
};

namespace portable {
SolveTile solve_tile;
StepLeaves step_leaves;
extern const BinSteps bin_steps;
}  // namespace portable
namespace avx2 {
SolveTile solve_tile;
StepLeaves step_leaves;
extern const BinSteps bin_steps;
}  // namespace avx2
namespace avx512 {
SolveTile solve_tile;
StepLeaves step_leaves;
extern const BinSteps bin_steps;
}  // namespace avx512

struct InstructionSet {
    std::string_view name;
    SolveTile* solve_tile;
    StepLeaves* step_leaves;
    BinSteps bin_steps;
};

/// Those that this processor can run, fastest first.
[[nodiscard]] std::vector<InstructionSet> instruction_sets();

}  // namespace dartfield::detail::cpu
