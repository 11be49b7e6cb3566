// Fills a lattice with points, batch by batch, on any engine.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "sampler/engine.hpp"
#include "sampler/tiles/footprint.hpp"

namespace dartfield::detail {

/// Distances in square cells; docs/method.md gives the measurements behind them.
///
/// A batch is sampled with this margin around it, which makes it that part of the whole pattern.
inline constexpr int batch_margin = 20;
/// Tiles overlap by this halo. It only has to be enough most of the time, since they are checked.
inline constexpr int usual_halo = 12;
/// What each retry adds to the halo.
inline constexpr int halo_step = 4;

/// Cuts a batch and its margin into tiles.
[[nodiscard]] Task make_task(const Lattice& lattice, const Batch& batch, int halo,
                             const TileLimits& limits);

struct FillOptions {
    int late_round = no_late_round;
    int first_halo = usual_halo;
    /// Called between batches with the share that is done. It may throw.
    std::function<void(double)> checkpoint = nullptr;
    /// As in `Task`.
    const Region* region = nullptr;
    bool has_obstacles = false;
    /// If set, nothing outside it is sampled.
    const Footprint* footprint = nullptr;
};

struct Filled {
    /// The points that were sent to the destination, whether or not they fitted.
    std::uint64_t count = 0;
    std::vector<LatePoint> late;
    /// How often tiles disagreed, so that a batch was sampled again with a wider halo.
    int retries = 0;
};

[[nodiscard]] Filled fill(Engine& engine, const Lattice& lattice, const Destination& destination,
                          const FillOptions& options);

}  // namespace dartfield::detail
