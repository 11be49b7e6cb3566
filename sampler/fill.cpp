#include "sampler/fill.hpp"

#include <array>
#include <optional>

namespace dartfield::detail {
namespace {

/// As many of the lattice's cells as span at least `square_cells` square ones.
int in_lattice_cells(int square_cells, const Lattice& lattice) {
    return lattice.reach == 2 ? square_cells : square_cells * 3 / 2;
}

void fill_batch(Engine& engine, const Lattice& lattice, const Batch& batch,
                const Destination& destination, const FillOptions& options, Filled& filled) {
    for (int halo = options.first_halo;; halo += halo_step) {
        Task task = make_task(lattice, batch, halo, engine.tile_limits());
        task.late_round = options.late_round;
        task.region = options.region;
        task.has_obstacles = options.has_obstacles;
        if (const auto count = engine.run(task, destination.after(filled.count), filled.late)) {
            filled.count += *count;
            return;
        }
        ++filled.retries;
    }
}

}  // namespace

Task make_task(const Lattice& lattice, const Batch& batch, int halo, const TileLimits& limits) {
    Task task{.lattice = lattice, .batch = batch, .tiling = {}};
    std::array<int, 2> window_size{};
    for (int axis = 0; axis < 2; ++axis) {
        Range<std::int64_t> window =
            batch.cells[axis].widened(in_lattice_cells(batch_margin, lattice));
        if (lattice.boundary == Boundary::hard) window = window.within(lattice.axes[axis].cells);
        task.window_origin[axis] = window.begin;
        window_size[axis] = static_cast<int>(window.size());
    }
    task.tiling = plan_tiling(window_size, in_lattice_cells(halo, lattice), limits);
    return task;
}

Filled fill(Engine& engine, const Lattice& lattice, const Destination& destination,
            const FillOptions& options) {
    Filled filled;
    const auto take = [&](const Batch& batch, double share_done) {
        fill_batch(engine, lattice, batch, destination, options, filled);
        if (options.checkpoint) options.checkpoint(share_done);
    };
    const int max_cells = engine.batch_cells(destination);
    try {
        if (options.footprint != nullptr) {
            const std::vector<Batch> batches = batches_over(*options.footprint, lattice, max_cells,
                                                            engine.tile_limits().cells_per_start);
            double done = 0;
            for (const Batch& batch : batches)
                take(batch, ++done / static_cast<double>(batches.size()));
        } else {
            for (Batches batches(lattice, max_cells);
                 const std::optional<Batch> batch = batches.next();) {
                take(*batch, batches.share_done());
            }
        }
        engine.flush();
    } catch (...) {
        engine.abandon();
        throw;
    }
    return filled;
}

}  // namespace dartfield::detail
