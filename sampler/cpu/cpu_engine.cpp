#include "sampler/cpu/cpu_engine.hpp"

#include <omp.h>

#include <algorithm>
#include <cstring>
#include <exception>

#include "sampler/cpu/pack.hpp"

namespace dartfield::detail {

std::vector<cpu::InstructionSet> cpu::instruction_sets() {
    std::vector<InstructionSet> sets;
#ifdef DARTFIELD_X86_VARIANTS
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                          __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    const bool has_avx512 = __builtin_cpu_supports("avx512dq") &&
                            __builtin_cpu_supports("avx512bw") &&
                            __builtin_cpu_supports("avx512vl");
    if (has_avx2 && has_avx512)
        sets.push_back({"AVX-512", avx512::solve_tile, avx512::step_leaves, avx512::bin_steps});
    if (has_avx2) sets.push_back({"AVX2", avx2::solve_tile, avx2::step_leaves, avx2::bin_steps});
#endif
    sets.push_back(
        {"128-bit vectors", portable::solve_tile, portable::step_leaves, portable::bin_steps});
    return sets;
}

CpuEngine::CpuEngine(cpu::InstructionSet instruction_set) : instruction_set_(instruction_set) {}

std::string CpuEngine::description() const {
    return std::to_string(threads()) + (threads() == 1 ? " thread, " : " threads, ") +
           std::string(instruction_set_.name);
}

TileLimits CpuEngine::tile_limits() const {
    constexpr int side = max_tile_side + 2 * tile_border;
    return {.workers = threads(),
            .max_cells = side * side,
            .fixed_cost = 200,
            .least_shared_cells = 8000};
}

int CpuEngine::batch_cells(const Destination& /*destination*/) const {
    // 32 MiB keeps the margin's cost small, and 8 MiB a thread gives each about 40 tiles.
    return std::min(6 + 2 * threads(), 256) << 20;
}

std::optional<std::uint64_t> CpuEngine::run(const Task& task, const Destination& destination,
                                            std::vector<LatePoint>& late) {
    Offset* const grid = grid_.reserve(task.batch.cell_count());
    const int team = std::min(threads(), task.tile_count());
    if (solve_tiles(task, team, grid) != 0) return std::nullopt;

    for (const auto& workspace : workspaces_) {
        late.insert(late.end(), workspace->late.begin(), workspace->late.end());
    }
    return cpu::pack_points(task, grid, destination, team);
}

std::uint64_t CpuEngine::solve_tiles(const Task& task, int team, Offset* grid) {
    while (std::ssize(workspaces_) < team) {
        workspaces_.push_back(std::make_unique_for_overwrite<cpu::Workspace>());
    }
    for (const auto& workspace : workspaces_) workspace->late.clear();

    std::uint64_t seam_sum = 0;
    std::exception_ptr failure;  // An exception must not leave a parallel region.
#pragma omp parallel for num_threads(team) schedule(dynamic) reduction(+ : seam_sum)
    for (int tile = 0; tile < task.tile_count(); ++tile) {
        try {
            throw_if_stopped();
            cpu::Workspace& workspace = *workspaces_[omp_get_thread_num()];
            seam_sum += instruction_set_.solve_tile(task, tile, workspace, grid);
        } catch (...) {
#pragma omp critical(dartfield_tile_failure)
            failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
    return seam_sum;
}

void CpuEngine::copy(std::span<const std::byte> points, const Destination& destination) {
    std::ranges::copy(points, static_cast<std::byte*>(destination.data));
}

}  // namespace dartfield::detail
