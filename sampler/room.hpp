// Where a call's result goes, which may not exist until its size is known.
#pragma once

#include <cstdint>
#include <functional>

#include "sampler/engine.hpp"

namespace dartfield::detail {

struct Output {
    Destination points;
    /// As in `Columns`.
    void* radii = nullptr;
    std::uint8_t* classes = nullptr;
};

struct Room {
    bool on_device = false;
    bool has_columns = false;
    /// Throws `InvalidRequest` if the points cannot possibly fit. There will be about `likely` of
    /// them, unless obstacles or a shape leave fewer, and not much under `least`.
    std::function<void(double likely, double least)> check;
    /// Room for this many points, in place of any before. The caller's own memory may have less.
    std::function<Output(std::uint64_t points)> provide;
};

/// Calls `write(destination)`, which returns how many points there are, and does so again in more
/// room if they did not fit and there is more.
template <typename Provide, typename Write>
std::uint64_t write_with_room(std::uint64_t likely_capacity, const Provide& provide,
                              const Write& write) {
    const Destination first = provide(likely_capacity);
    const std::uint64_t count = write(first);
    if (count <= first.capacity) return count;
    const Destination second = provide(count);
    return count <= second.capacity ? write(second) : count;
}

}  // namespace dartfield::detail
