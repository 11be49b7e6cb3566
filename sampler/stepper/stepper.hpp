// The engine's loop, one phase at a time, over lists that the caller owns.
//
// This is the plain form of what the cuda and cpu backends do at full speed. Whoever drives it sees
// every list and supplies the coverage, so a rasterizer can mark pixels between the phases. Each
// list is made in two calls: one counts it, so that the caller can find room, and the next writes
// it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sampler/engine.hpp"
#include "sampler/tiles/coverage.hpp"

namespace dartfield::detail {

/// A site of a tile: a point, or the low corner of a pixel. As 16-bit numbers it reads cell x,
/// cell y, offset x, offset y.
struct alignas(8) Place {
    std::uint16_t x;
    std::uint16_t y;
    Offset offset;
};

struct ListedDart {
    std::uint16_t x;
    std::uint16_t y;
    /// The two parts of its rank.
    std::uint32_t tie_break;
    std::uint16_t priority;
    bool has_won;
};

inline constexpr int texels_per_cell = 1 << mask_round;

/// A byte for each pixel of `mask_round`: `mark` if it has no free site. On the host it is
/// `texels`, and on the device a CUDA texture object.
struct Coverage {
    const std::uint8_t* texels = nullptr;
    std::size_t pitch = 0;
    unsigned long long texture = 0;
    std::uint8_t mark = 0;
};

/// Lists are in the memory that the stepper works in, the host's or a device's. Every call but
/// `use_threads` and `description` needs that device to be current.
class Stepper {
public:
    Stepper() = default;
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;
    virtual ~Stepper() = default;

    [[nodiscard]] virtual std::string description() const = 0;
    virtual void use_threads(int threads) = 0;

    /// Starts on an empty tile, and writes its first empty list: a pixel for each of its cells.
    virtual void begin_tile(const Task& task, const Tile& tile, Place* empty_list) = 0;

    /// The darts of the empty list, but for those that fall outside the domain or on coverage.
    [[nodiscard]] virtual std::size_t count_darts(Round round, std::span<const Place> empty_list,
                                                  const Coverage& coverage) = 0;
    virtual void write_darts(Round round, std::span<const Place> empty_list, ListedDart* darts) = 0;

    /// Keeps or rejects each dart. The list is used up.
    virtual void resolve(Round round, std::span<ListedDart> darts) = 0;

    /// The points that were kept in a round.
    [[nodiscard]] virtual std::size_t count_points(Round round) = 0;
    virtual void write_points(Place* points) = 0;

    /// The next empty list. Up to `mask_round`, the coverage should show this round's points.
    [[nodiscard]] virtual std::size_t count_children(Round round, std::span<const Place> empty_list,
                                                     const Coverage& coverage) = 0;
    virtual void write_children(Round round, std::span<const Place> empty_list,
                                Place* children) = 0;

    /// Stores the tile's share of the batch, adds its late points, and returns its seam sum.
    [[nodiscard]] virtual std::uint64_t finish_tile(std::vector<LatePoint>& late) = 0;
    /// Writes as many of the batch's points as fit, waits for them, and returns their full number.
    [[nodiscard]] virtual std::uint64_t deliver(const Destination& destination) = 0;
    /// Copies points from the host, and waits.
    virtual void copy(std::span<const std::byte> points, const Destination& destination) = 0;
};

/// Thrust on OpenMP. It delivers to the host only.
[[nodiscard]] std::unique_ptr<Stepper> make_host_stepper();
/// Thrust on the current CUDA device, in its default stream. Only in builds with the toolkit.
[[nodiscard]] std::unique_ptr<Stepper> make_cuda_stepper();

}  // namespace dartfield::detail
